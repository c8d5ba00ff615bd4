import math
import tracemalloc

import numpy as np
import pytest

from nnkit import logic
from nnkit.network import Network
from nnkit.scaling import Scaling


def test_xor_by_hand():
    model = Network([[[1, 1], [1, 1]], [1, -1]], [[-0.5, -1.5], -0.5], "step")
    assert model.sizes == (2, 2, 1)
    assert model.predict(logic.corners(2)).tolist() == [0, 1, 1, 0]
    assert model.layer_outputs(logic.corners(2))[0].tolist() == [[0, 0], [1, 0], [1, 0], [1, 1]]


def test_the_forward_pass_of_mazurs_example():
    weights = [[[0.15, 0.25], [0.2, 0.3]], [[0.4, 0.5], [0.45, 0.55]]]
    hidden, output = Network(weights, [[0.35, 0.35], [0.6, 0.6]], ["sigmoid"] * 2).layer_outputs(
        [[0.05, 0.1]]
    )
    np.testing.assert_allclose(hidden, [[0.593269992, 0.596884378]], atol=1e-8)
    np.testing.assert_allclose(output, [[0.75136507, 0.772928465]], atol=1e-8)


def test_scaling_and_classes():
    model = Network(
        [[2], [3]], [0, 1], ["tanh", "linear"], scaling=Scaling([0], [10]), classes=["low", "high"]
    )
    assert model.output([7.5])[0, 0] == pytest.approx(3 * math.tanh(1) + 1)
    assert model.predict([0, 10]).tolist() == ["low", "high"]


def test_many_rows_through_a_wide_layer_need_little_memory():
    rng = np.random.default_rng(0)
    model, X = (
        Network([rng.normal(size=(2, 500)), rng.normal(size=500)], [0, 0], "tanh"),
        rng.normal(size=(40_000, 2)),
    )
    tracemalloc.start()
    outputs = model.output(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6  # the hidden layer alone would be 160 MB
    np.testing.assert_allclose(
        outputs[::997], np.tanh(np.tanh(X[::997] @ model.weights[0]) @ model.weights[1])
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([], [], []), "one entry for each layer"),
        ((np.ones((2, 2)), [0, 0], "step"), "one entry for each layer"),
        (([np.ones((2, 2))], [0, 0], "step"), "one entry for each layer"),
        (([np.ones((2, 3)), np.ones((2, 1))], [0, 0], "step"), r"weights\[1\] has 2 rows.*3 units"),
        (([np.ones((2, 3))], [[0, 0]], "step"), r"biases\[0\] has length 2"),
        (([[1, np.nan]], [0], "step"), r"weights\[0\] has a missing value"),
        (([[1, 1]], [0], ["logsig"]), "'logsig'.*'sigmoid'"),
    ],
)
def test_mistakes(arguments, words):
    with pytest.raises(ValueError, match=words):
        Network(*arguments)
