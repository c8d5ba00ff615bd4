import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnkit import activations, datasets, logic, perceptron
from nnkit._training import step_units
from nnkit.perceptron import Perceptron, continuous_rule, train

CORNERS = logic.corners(2)
AND, OR, XOR = [0, 0, 0, 1], [0, 1, 1, 1], [0, 1, 1, 0]
seeds = st.integers(0, 10**6)


@pytest.mark.parametrize("rule", [None, perceptron.discrete_rule, perceptron.continuous_rule])
def test_hagans_solved_problem_p4_4(rule):
    X, T = [[2, 2], [1, -2], [-2, 2], [-1, 1]], [[0], [1], [0], [1]]
    start = Perceptron([[0], [0]], [0])
    first = train(X, T, alpha=1, start=start, max_epochs=1, rule=rule).model
    assert (first.weights.tolist(), first.bias.tolist()) == ([[-3], [-1]], [0])
    assert first.output(X).tolist() == [[0], [0], [1], [1]]
    run = train(X, T, alpha=1, start=start, rule=rule)
    assert (run.model.weights.tolist(), run.model.bias.tolist()) == ([[-2], [-3]], [1])
    assert (run.stop_reason, run.errors.tolist()) == ("converged", [2, 1, 0])


def textbook_epoch(W, b, X, Y, F, alpha):
    """The rule on plain floats, weight by weight."""
    d = 0
    for x, y in zip(X, Y, strict=True):
        for j in range(len(b)):
            miss = y[j] - float(F(sum(x[i] * W[i][j] for i in range(len(x))) + b[j]))
            for i in range(len(x)):
                W[i][j] += alpha * miss * x[i]
            b[j] += alpha * miss
            d += miss**2
    return d


@given(
    seeds,
    st.sampled_from([name for name, unit in activations.BY_NAME.items() if not unit.joint]),
    st.integers(1, 4),
    st.integers(1, 3),
    st.integers(1, 40),
)
def test_training_agrees_with_a_loop_over_single_weights(seed, name, features, outputs, rows):
    rng, unit = np.random.default_rng(seed), activations.named(name)
    X, Y = rng.uniform(-1, 1, (rows, features)), rng.choice([unit.off, 1], (rows, outputs))
    W, b = rng.normal(size=(features, outputs)).tolist(), rng.normal(size=outputs).tolist()
    run = train(X, Y, start=Perceptron(W, b, name), alpha=0.2, epsilon=None, max_epochs=3)
    np.testing.assert_allclose(run.errors, [textbook_epoch(W, b, X, Y, unit.function, 0.2) for _ in range(3)])
    np.testing.assert_allclose(run.model.weights, W, atol=1e-12)
    np.testing.assert_allclose(run.model.bias, b, atol=1e-12)


@given(seeds, st.integers(1, 3))
def test_passing_over_right_samples_changes_nothing_even_where_rounding_decides(seed, outputs):
    rng = np.random.default_rng(seed)
    X, Y = (
        rng.integers(-2, 3, (150, 6)) / 10,
        rng.integers(2, size=(150, outputs)),
    )  # many sums are "exactly" 0
    options = {"start": Perceptron(np.zeros((6, outputs)), 0), "alpha": 0.1, "max_epochs": 4}
    quick, plain = train(X, Y, **options), train(X, Y, rule=perceptron.discrete_rule, **options)
    assert quick.errors.tolist() == plain.errors.tolist()
    assert (quick.model.weights == plain.model.weights).all()


@given(seeds, st.integers(1, 6), st.floats(0.05, 0.5))
def test_mistakes_stay_within_the_convergence_bound(seed, features, gamma):
    rng = np.random.default_rng(seed)
    X, u = rng.uniform(-1, 1, (200, features)), rng.normal(size=features)
    distance = X @ u / np.linalg.norm(u)
    X, y = X[abs(distance) >= gamma], distance[abs(distance) >= gamma] > 0
    run = train(X, y, start=Perceptron(np.zeros(features), 0))
    assert run.stop_reason == "converged"
    assert run.errors.sum() <= ((X**2).sum(axis=1).max() + 1) / gamma**2


@pytest.mark.parametrize(("alpha", "epochs"), [(0.1, 970), (0.5, 190), (2, 40)])
def test_epochs_for_a_sigmoid_on_and(alpha, epochs):
    for seed in range(5):
        run = train(CORNERS, AND, activation="sigmoid", alpha=alpha, scale=False, seed=seed)
        assert run.epochs == pytest.approx(epochs, rel=0.08)


def test_outputs_learn_column_by_column():
    both = train(CORNERS, np.column_stack([AND, OR]), start=Perceptron(np.zeros((2, 2)), 0)).model
    for column, y in enumerate([AND, OR]):
        alone = train(CORNERS, y, start=Perceptron([0, 0], 0)).model
        assert both.weights[:, column].tolist() == alone.weights[:, 0].tolist()


@pytest.mark.parametrize("name", ["midges", "wine"])
@pytest.mark.parametrize("activation", [None, "sign", "ramp", "sigmoid", "bipolar", "tanh"])
def test_defaults_learn_separable_real_data(name, activation):
    data = datasets.load(name)
    assert (
        train(data.X, data.y, activation=activation, max_epochs=150).model.predict(data.X) == data.y
    ).all()


@pytest.mark.parametrize("unit", [1, 1e-9])
def test_numbers_of_any_size_are_fitted(unit):
    X, weights = np.random.default_rng(0).uniform(100, 900, (50, 3)), np.array([2.5, -40, 0.1]) * unit
    y = X @ weights + 7000 * unit
    run = train(X, y)
    assert run.stop_reason == "converged"
    assert np.abs(run.model.predict(X) - y).max() < 0.02 * np.ptp(y)
    exact = train(X, y, epsilon=1e-12).model.unscaled()
    np.testing.assert_allclose([*exact.weights[:, 0], *exact.bias], [*weights, 7000 * unit], rtol=1e-3)
    np.testing.assert_allclose(exact.predict(X), y, atol=0.1 * unit)


def test_unscaled_is_the_same_function():
    data = datasets.load("digits")  # it has constant columns
    model = train(data.X, data.y, max_epochs=2).model
    np.testing.assert_allclose(model.unscaled().net_input(data.X), model.net_input(data.X), atol=1e-9)


def test_the_same_call_gives_the_same_run_and_leaves_its_arguments_alone():
    X, y = np.random.default_rng(0).normal(size=(30, 2)), np.arange(30) % 2
    kept = X.copy()
    first, again, other = (train(X, y, shuffle=True, seed=seed, max_epochs=5) for seed in (3, 3, 4))
    assert (first.model.weights == again.model.weights).all()
    assert (first.model.weights != other.model.weights).all()
    assert np.array_equal(X, kept)
    last_step = first.steps[-1].after.weights
    X[:] = 0  # the run must not depend on the caller's array
    assert (again.steps[-1].after.weights == last_step).all()


def test_a_model_cannot_be_changed():
    weights = np.ones(2)
    model = Perceptron(weights, 0)
    weights[0] = 5
    assert model.weights.tolist() == [[1], [1]]
    with pytest.raises(ValueError, match="read-only"):
        model.weights[0] = 5
    with pytest.raises(AttributeError):
        model.bias = 1


def test_a_model_shows_its_scaling_and_classes():
    model = train([[1, 10], [3, 30]], ["a", "b"]).model
    assert "scaling=Scaling(low=[1, 10], high=[3, 30]), classes=['a', 'b']" in repr(model)


def test_start_continues_with_the_models_own_scaling_and_classes():
    data = datasets.load("midges")
    options = {"activation": "sigmoid", "alpha": 0.3, "epsilon": None}
    half = train(data.X, data.y, max_epochs=3, **options).model
    rest = train(data.X, data.y, max_epochs=4, start=half, **options).model
    assert (rest.weights == train(data.X, data.y, max_epochs=7, **options).model.weights).all()
    one_row = train(data.X[-1:], ["Apf"], start=half, max_epochs=1)
    assert one_row.model.scaling is half.scaling
    assert one_row.steps[0].target == 1


@pytest.mark.parametrize("y", [["no", "no", "no", "yes"], [-1, -1, -1, 1], [1, 1, 1, 2]])
def test_a_hand_built_start_encodes_labels_that_it_cannot_give(y):
    assert train(CORNERS, y, start=Perceptron([0, 0], 0)).model.predict(CORNERS).tolist() == y


def test_a_students_rule_sees_every_sample_and_may_work_in_place():
    seen = []

    def in_place(W, b, x, y, o, alpha):
        seen.append(x[0])
        x *= alpha
        W += np.outer(x, y - o)
        b += alpha * (y - o)
        return W, b

    data = datasets.load("midges")
    own, built_in = train(data.X, data.y, alpha=0.5, rule=in_place), train(data.X, data.y, alpha=0.5)
    assert len(seen) == 15 * own.epochs
    assert (own.model.weights == built_in.model.weights).all()


@given(seeds, st.integers(1, 3), st.sampled_from(["step", "sign"]), st.floats(0, 0.5))
def test_the_step_units_shortcut_is_the_plain_epoch(seed, outputs, name, noise):
    rng, unit = np.random.default_rng(seed), activations.named(name)
    X, state = rng.integers(-2, 3, (300, 4)) / 10, (rng.integers(-2, 3, (4, outputs)) / 10, np.zeros(outputs))
    Y = np.where((X @ state[0] >= 0) ^ (rng.random((300, outputs)) < noise), 1.0, unit.off)
    plain = perceptron.epoch(state, X, Y, 0.1, unit.function, continuous_rule)
    quick = step_units.epoch_of_mistakes(state, X, Y, 0.1, unit, continuous_rule, longest=2)
    np.testing.assert_equal(quick, (plain[0], np.array(plain[1])))
