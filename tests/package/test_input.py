"""What users bring: it either works, or gets a ValueError with the cause and the remedy."""

import numpy as np
import pytest

from nnkit import datasets, logic
from nnkit.perceptron import Perceptron, train
from nnkit.scaling import Scaling
from nnkit.separability import certify

X, AND = logic.corners(2).tolist(), [0, 0, 0, 1]


@pytest.mark.parametrize("function", [train, certify])
@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        ([[0, 1], [np.nan, 2]], [0, 1], r"X has a missing value \(NaN\) in row 1, column 0.*Fill it in"),
        ([[0, np.inf], [1, 2]], [0, 1], "X has an infinite value in row 0, column 1.*Correct it"),
        ([[0, 1], [None, 2]], [0, 1], "X has None in row 1, column 0"),
        ([[0, 1], [2, "n/a"]], [0, 1], "X has 'n/a' in row 1, column 1.*not a real number"),
        ([[0, 1j], [1, 2]], [0, 1], "not a real number"),
        ([], [], "X has no rows"),
        (np.empty((0, 2)), [], "X has no rows"),
        ([[], []], [0, 1], "X has no columns"),
        ([[0, 1], [2]], [0, 1], "ragged: row 0 has length 2, but row 1 has length 1.*same length"),
        (np.zeros((2, 2, 2)), [0, 1], "3 dimensions"),
        (X, [0, 1, 0], "X has 4, y has 3"),
        (X, [1, 1, 1, 1], "one class only, 1.*two classes"),
        (X, ["a"] * 4, "one class only, 'a'"),
        (X, [0, 1, np.nan, 1], r"y has a missing value \(NaN\) in row 2"),
        (X, ["a", "b", np.nan, "a"], "y has nan in row 2"),
        (X, ["a", "", "b", "a"], "y has '' in row 1"),
        (X, [0, None, 1, 1], "y has None in row 1"),
        (X, [0, "1", 1, 1], "all text or all numbers"),
    ],
)
def test_bad_data(function, X, y, words):
    with pytest.raises(ValueError, match=words):
        function(X, y)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"alpha": 0}, "alpha is 0.*above 0"),
        ({"alpha": -1}, "alpha is -1"),
        ({"alpha": np.nan}, "alpha is nan"),
        ({"alpha": "0.1"}, "alpha is '0.1'"),
        ({"epsilon": -0.1}, "epsilon is -0.1.*0 or more"),
        ({"max_epochs": 0}, "max_epochs is 0.*1 or more"),
        ({"max_epochs": 2.5}, "whole number"),
        ({"max_epochs": np.inf}, "whole number"),
        ({"epsilon": None, "max_epochs": None}, "nothing says when to stop"),
        ({"seed": -1}, "seed is -1"),
        ({"activation": "sigmod"}, "activation is 'sigmod'.*'sigmoid'"),
        ({"measure": "l2"}, "measure is 'l2'.*'euclidean'"),
        ({"task": "regress"}, "task is 'regress'.*'fit'"),
        ({"shuffle": "no"}, "True or False"),
        ({"lr": 0.1}, "no option 'lr'. Did you mean 'alpha'"),
        ({"epochs": 5}, "Did you mean 'max_epochs'"),
        ({"zzz": 5}, "no option 'zzz'. Choose from.*'epsilon'"),
        ({"start": [0, 0]}, "Give a Perceptron"),
        ({"start": Perceptron([0, 0, 0], 0)}, "X has 2 features.*needs 3"),
        ({"start": Perceptron(np.zeros((2, 3)), 0)}, "y needs 1 output units, but the start model has 3"),
        ({"start": Perceptron([0, 0], 0, classes=["a", "b"])}, "y has 0 in row 0.*'a', 'b'"),
        ({"rule": lambda W: W}, r"function of \(W, b, x, y, o, alpha\)"),
        ({"rule": lambda W, b, x, y, o, alpha: None}, "must return W, b.*gave None"),
        ({"rule": lambda W, b, x, y, o, alpha: (W + x, b)}, r"shapes \(2, 1\), \(1,\), but gave \(2, 2\)"),
    ],
)
def test_bad_options(options, words):
    with pytest.raises(ValueError, match=words):
        train(X, AND, **options)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (
            lambda: Perceptron([1, 1], 0).predict([[1, 2, 3]]),
            "X has 3 features a sample, but the model needs 2",
        ),
        (lambda: Perceptron([1, 1], 0).predict([[1, np.nan]]), "missing value"),
        (lambda: Perceptron([1e200, 1], 0).predict([[1e200, 1]]), "overflows"),
        (lambda: Perceptron([[1, 1]], [0, 0, 0]), "weights is 1 x 2, but bias has length 3"),
        (lambda: Perceptron([1, 1], 0, classes=[1, 2, 3]), "classes has length 3"),
        (lambda: Perceptron([1, 1], 0, scaling=Scaling([0], [1])), "2 columns"),
        (lambda: train(range(1, 11), np.arange(1, 11) ** 2), "task='classify' or task='fit'"),
        (lambda: train(X, [0.5, 1.5, 2.5, 9.5], activation="sigmoid"), "1.5 in row 1.*'linear'"),
        (lambda: train(X, list("abab"), task="fit"), "y is text"),
        (lambda: train(range(2000), [f"id{i}" for i in range(2000)]), "2000 classes.*not an ID"),
        (lambda: train(datasets.load("midges"), [0, 1]), "data.X and data.y"),
        (lambda: datasets.load("midge"), "'midges'"),
        (lambda: datasets.load("iris").select(["petal"]), "'petal_length_cm'"),
        (lambda: datasets.load("iris").select(classes=["rose"]), "no class 'rose'.*'setosa'"),
        (lambda: logic.truth_table(17), "from 1 to 16"),
    ],
)
def test_other_mistakes(make, words):
    with pytest.raises(ValueError, match=words):
        make()


@pytest.mark.parametrize(
    "y",
    [
        AND,
        [-1, -1, -1, 1],
        [3, 3, 3, 7],
        [0.0, 0.0, 0.0, 1.0],
        [False, False, False, True],
        ["Af", "Af", "Af", "Apf"],
        np.array(["低", "低", "低", "高"], dtype=object),
        [[0], [0], [0], [1]],
    ],
)
def test_labels_of_any_kind_give_the_same_weights_and_come_back_as_written(y):
    model = train(X, y).model
    assert (model.weights == train(X, AND).model.weights).all()
    assert repr(model.predict(X).tolist()) == repr(np.squeeze(y).tolist())


@pytest.mark.parametrize("y", [[[0, 0], [0, 1], [0, 1], [1, 1]], [[-1, -1], [-1, 1], [-1, 1], [1, 1]]])
def test_several_yes_or_no_columns_are_learnt_by_step_units(y):
    assert train(X, y).model.predict(X).tolist() == y


@pytest.mark.parametrize("off", [0, -1])
def test_one_hot_rows_are_classes_with_one_output_each(off):
    y = np.where(np.eye(2)[AND], 1, off)
    model = train(X, y, activation="sigmoid").model
    assert model.output(X).shape == (4, 2)
    assert model.predict(X).tolist() == y.tolist()


def test_task_decides_a_doubtful_y():
    x, y = np.arange(1, 11), np.arange(1, 11) ** 2
    assert train(x, y, task="fit", max_epochs=1).model.activation == "linear"
    assert train(x, y, task="classify", max_epochs=1).model.classes.tolist() == y.tolist()


def test_integer_arrays_are_not_truncated():
    options = {"activation": "sigmoid", "alpha": 0.1, "scale": False, "max_epochs": 3}
    whole = train(np.array(X, dtype=np.uint8), np.array(AND, dtype=np.uint8), **options)
    assert whole.errors.tolist() == train(np.array(X, dtype=float), AND, **options).errors.tolist()


def test_data_frames():
    pandas = pytest.importorskip("pandas", reason="pandas is not installed")
    data = datasets.load("midges")
    frame = pandas.DataFrame({"antenna": data.X[:, 0], "wing": data.X[:, 1], "species": data.y})
    features = frame[["antenna", "wing"]]
    for y in (frame["species"], frame[["species"]], frame["species"].astype("category")):
        assert (train(features, y).model.predict(features) == data.y).all()
        assert certify(features.convert_dtypes(), y).verify()
    model = train(features, data.y).model
    assert (model.predict(frame[["wing", "antenna"]]) == data.y).all()
    assert train(frame[["wing", "antenna"]], data.y, start=model).errors.tolist() == [0]
    with pytest.raises(ValueError, match="columns 'a', 'b', but the model was made for 'antenna', 'wing'"):
        model.predict(features.set_axis(["a", "b"], axis=1))
    with pytest.raises(ValueError, match="'Af' in row 0, column 2"):
        train(frame, frame["species"])
    with pytest.raises(ValueError, match="row 1, column 0"):
        train(pandas.DataFrame({"a": [1, None], "b": [1, 2]}, dtype="Int64"), [0, 1])


def test_a_single_feature_and_a_single_sample():
    model = train([1, 2, 8, 9], list("aabb")).model
    assert model.predict([0, 10]).tolist() == ["a", "b"]
    assert train(X, AND).model.predict([1, 1]).tolist() == [1]


def test_a_constant_column_has_no_say():
    model = train([[7, 1], [7, 2], [7, 8], [7, 9]], [0, 0, 1, 1]).model
    assert model.predict([[7, 1], [1e6, 1], [-1e6, 1], [7, 9]]).tolist() == [0, 0, 0, 1]


def test_scaling_maps_each_column_to_plus_minus_one():
    rows = np.array([[1.0, -1e308, 5], [2, 0, 5], [5, 1e308, 5]])
    assert Scaling.of(rows).apply(rows).tolist() == [[-1, -1, 0], [-0.5, 0, 0], [1, 1, 0]]
