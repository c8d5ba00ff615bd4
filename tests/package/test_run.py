import _thread
import itertools
import pickle
import re
import threading
import tracemalloc
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnkit import activations, backprop, competitive, datasets, logic, lvq, som
from nnkit._training import steps as steps_module
from nnkit._training import stopping
from nnkit.perceptron import Perceptron, continuous_rule, train

CORNERS = logic.corners(2)
AND, XOR = [0, 0, 0, 1], [0, 1, 1, 0]


@given(st.integers(0, 10**6), st.booleans())
def test_xor_ends_as_a_cycle_within_five_epochs(seed, scale):
    run = train(CORNERS, XOR, seed=seed, scale=scale)
    assert run.stop_reason == "cycle"
    assert run.epochs <= 5


@given(st.integers(0, 10**6), st.floats(0.01, 1e6))
def test_rounding_does_not_hide_a_cycle(seed, alpha):
    assert train(CORNERS, XOR, seed=seed, alpha=alpha, scale=False).stop_reason == "cycle"


def test_a_tiny_feature_is_not_taken_for_a_cycle():
    run = train([[0, 1], [1e-15, 1]], [0, 1], scale=False, max_epochs=50)
    assert run.stop_reason == "max_epochs"


def test_shuffled_runs_are_never_called_a_cycle():
    assert train(CORNERS, XOR, shuffle=True, max_epochs=50).stop_reason == "max_epochs"


def test_and_cut_off_after_one_epoch():
    run = train(CORNERS, AND, max_epochs=1)
    assert (run.stop_reason, len(run.errors)) == ("max_epochs", 1)


def test_a_linear_unit_stalls_on_and_and_diverges_at_alpha_2():
    stalled = train(CORNERS, AND, activation="linear", alpha=0.1, scale=False, max_epochs=None)
    assert stalled.stop_reason == "stalled"
    assert stalled.errors[-1] > 0.25  # the least-squares error
    assert train(CORNERS, AND, activation="linear", alpha=2, scale=False).stop_reason == "diverged"


def test_slow_progress_is_not_a_stall():
    assert train(CORNERS, AND, activation="sigmoid", epsilon=0, max_epochs=5000).stop_reason == "max_epochs"


def test_converged_needs_the_finished_model_to_be_good_too():
    data = datasets.load("iris").select(classes=["versicolor", "virginica"])
    run = train(data.X, data.y, activation="linear", alpha=0.2, epsilon=4, max_epochs=30)
    assert run.errors.min() < 4  # in file order the weights follow the labels, which flatters each epoch
    assert ((run.model.output(data.X)[:, 0] - (data.y == "virginica")) ** 2).sum() > 4
    assert run.stop_reason != "converged"


@pytest.mark.parametrize("alpha", [1e6, 1e150, 1e308])
@pytest.mark.parametrize("activation", [name for name in activations.BY_NAME if name != "relu"])
def test_a_huge_alpha_never_ends_in_nan(activation, alpha):
    data = datasets.load("iris")
    run = train(data.X, data.y, activation=activation, alpha=alpha, max_epochs=5)
    assert np.isfinite(run.errors).all()
    assert np.isfinite(run.model.output(data.X)).all()
    assert (run.stop_reason == "diverged") == (activation == "linear" or alpha > 1e6)
    assert "nan" not in repr(run)


def test_without_a_tolerance_every_epoch_is_run():
    assert train(CORNERS, XOR, epsilon=None, max_epochs=20).epochs == 20
    run = train(CORNERS, AND, epsilon=None, max_epochs=20)
    assert (run.epochs, run.stop_reason) == (20, "converged")


def test_without_a_cap_training_still_ends(monkeypatch):
    monkeypatch.setattr(stopping, "SAFETY_CAP", 1234)
    run = train(CORNERS, XOR, shuffle=True, max_epochs=None)
    assert (run.epochs, run.stop_reason) == (1234, "max_epochs")


def test_the_stop_button_interrupts_training():
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        train(CORNERS, XOR, shuffle=True, max_epochs=10**7)


@pytest.mark.parametrize(("measure", "error"), [("absolute", 1.4), ("euclidean", 1.0), ("squared", 0.5)])
def test_the_three_error_measures(measure, error):
    start = Perceptron(np.zeros((1, 2)), 0, "linear")
    run = train([[1], [1]], [[0.3, -0.4]] * 2, start=start, alpha=1e-12, measure=measure, max_epochs=1)
    assert run.errors[0] == pytest.approx(error)


@pytest.mark.parametrize("shuffle", [False, True])
@pytest.mark.parametrize("activation", ["step", "sigmoid"])
def test_steps_replay_the_run(activation, shuffle):
    data = datasets.load("iris").select(classes=["versicolor", "virginica"])
    run = train(data.X[::7], data.y[::7], activation=activation, shuffle=shuffle, epsilon=None, max_epochs=70)
    steps, rows = list(run.steps), len(run.X)
    assert len(steps) == 70 * rows
    np.testing.assert_allclose(np.reshape([step.error for step in steps], (70, rows)).sum(axis=1), run.errors)
    assert (steps[-1].after.weights == run.model.weights).all()
    assert sorted(step.sample for step in steps[-rows:]) == list(range(rows))
    for index in np.random.default_rng(0).integers(len(steps), size=40):
        step = run.steps[index]
        assert (step.sample, step.epoch) == (steps[index].sample, index // rows + 1)
        assert (step.before.weights == steps[index].before.weights).all()
        np.testing.assert_allclose(step.output, step.before.output(run.X[step.sample])[0])
        W, _b = continuous_rule(
            step.before.weights, step.before.bias, step.x, step.target, step.output, run.alpha
        )
        assert (step.after.weights == W).all()


def test_steps_cost_no_memory_until_they_are_used():
    data = datasets.load("midges")
    train(data.X, data.y, activation="sigmoid")  # loads scipy.special
    tracemalloc.start()
    run = train(data.X, data.y, activation="sigmoid", epsilon=None, max_epochs=1000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(run.steps) == 15_000
    assert peak < 150_000


@pytest.mark.parametrize(
    ("y", "options", "words"),
    [
        (AND, {}, "Converged.*4 of 4 samples right"),
        (XOR, {}, "Cycle.*certify"),
        (AND, {"max_epochs": 1}, "Cut off after 1 epoch:.*more epochs"),
        (AND, {"activation": "linear", "alpha": 0.1}, "Stalled.*looser ε"),
        (AND, {"activation": "linear", "alpha": 1}, "growing.*smaller α"),
        (AND, {"activation": "linear", "alpha": 9}, "Diverged.*smaller α"),
    ],
)
def test_a_run_says_in_one_line_what_happened_and_what_to_try(y, options, words):
    assert re.fullmatch(f".*{words}.*", repr(train(CORNERS, y, scale=False, **options)))


MIDGES = datasets.load("midges")
TRAINERS = {
    "perceptron": partial(train, MIDGES.X, MIDGES.y, shuffle=True),
    "backprop": partial(backprop.train, MIDGES.X, MIDGES.y, momentum=0.5, batch_size=4),
    "competitive": partial(competitive.train, MIDGES.X, conscience=0.1),
    "lvq": partial(lvq.train, MIDGES.X, MIDGES.y),
    "som": partial(som.train, MIDGES.X, shape=(2, 3)),
}
each_trainer = pytest.mark.parametrize("trainer", TRAINERS.values(), ids=TRAINERS)


def noisy_rule(trainer):
    built_in = {train: continuous_rule, backprop.train: backprop.delta_rule}.get(trainer.func)
    rng = np.random.default_rng(0)
    return lambda W, *rest: (built_in or competitive.prototype_rule)(W + rng.normal(0, 0.01, W.shape), *rest)


def is_same(one, other):
    return np.array_equal(one.scores(MIDGES.X), other.scores(MIDGES.X))


@pytest.mark.parametrize("own", [False, True], ids=["built-in rule", "random rule"])
@each_trainer
def test_a_run_can_be_pickled_and_its_steps_end_at_its_model(trainer, own):
    run = trainer(epsilon=None, max_epochs=5, rule=noisy_rule(trainer) if own else None)
    for copy in (pickle.loads(pickle.dumps(run)), run, pickle.loads(pickle.dumps(run))):
        assert repr(copy) == repr(run)
        assert is_same(copy.steps[-1].after, run.model)
        assert all(is_same(one.after, other.before) for one, other in itertools.pairwise(copy.steps))
        assert sum(step.error for step in copy.steps) == pytest.approx(run.errors.sum())


def test_the_other_runs_of_back_propagation_can_be_pickled():
    runs = backprop.train_many(*TRAINERS["lvq"].args, seeds=[1], max_epochs=3)
    runs += [backprop.train(*TRAINERS["lvq"].args, method="lm", validation=TRAINERS["lvq"].args)]
    for run in runs:
        assert is_same(pickle.loads(pickle.dumps(run)).steps[-1].after, run.steps[-1].after)


def test_a_long_run_of_an_own_rule_stores_its_ends_and_replays_only_what_repeats(monkeypatch):
    monkeypatch.setattr(steps_module, "STORED_BYTES", 20_000)
    long = partial(TRAINERS["perceptron"], activation="sigmoid", epsilon=None, max_epochs=9)
    assert is_same(long(rule=continuous_rule).steps[60].after, long().steps[60].after)
    run = long(rule=noisy_rule(TRAINERS["perceptron"]))
    assert is_same(run.steps[-1].after, run.model)
    with pytest.raises(ValueError, match="was not stored"):
        run.steps[60]


@each_trainer
def test_a_learner_is_not_changed_by_running(trainer):
    learner = trainer(epsilon=None, max_epochs=30).steps._learner
    before = pickle.dumps(learner)
    first, second = (learner.sweep(learner.start, slice(None), 0) for _time in range(2))
    assert pickle.dumps(first) == pickle.dumps(second)
    assert pickle.dumps(learner) == before
