"""Competitive learning, LVQ and the map."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnkit import competitive, datasets, evaluation, lvq, som
from nnkit._training.labelled_prototypes import allot
from nnkit.competitive import Codebook
from nnkit.scaling import Scaling

MIDGES, IRIS = datasets.load("midges"), datasets.load("iris")
seeds = st.integers(0, 10**6)


def test_hagans_competitive_step():
    start = Codebook([[0.7071, -0.7071], [0.7071, 0.7071], [-1, 0]])
    run = competitive.train([[0.1961, 0.9806]], start=start, match="dot", alpha=0.5, max_epochs=1)
    assert run.steps[0].before.encode(run.X).tolist() == [1]
    np.testing.assert_allclose(
        run.model.prototypes, [[0.7071, -0.7071], [0.4516, 0.8438], [-1, 0]], atol=1e-4
    )


def test_fausetts_lvq_epoch():
    X, start = [[0, 0, 1, 1], [1, 0, 0, 0], [0, 1, 1, 0]], Codebook([[1, 1, 0, 0], [0, 0, 0, 1]], [0, 1])
    run = lvq.train(X, [1, 0, 1], start=start, alpha=0.1, shuffle=False, max_epochs=1)
    assert [step.before.encode(step.x).item() for step in run.steps] == [1, 0, 0]
    np.testing.assert_allclose(run.model.prototypes, [[1.1, 0.89, -0.1, 0], [0, 0, 0.1, 1]], atol=1e-12)
    assert run.errors.tolist() == [1]


@given(seeds, st.sampled_from(["distance", "dot"]), st.sampled_from([0, 0.05]), st.sampled_from([0, 0.3]))
def test_competitive_learning_agrees_with_a_plain_loop(seed, match, leak, conscience):
    rng = np.random.default_rng(seed)
    X, W, wins, errors = rng.normal(size=(12, 3)), rng.normal(size=(4, 3)), np.zeros(4), np.zeros(3)
    cures = {"leak": leak, "conscience": conscience, "epsilon": None}
    run = competitive.train(
        X, start=Codebook(W), match=match, alpha=0.4, decay=0.6, shuffle=False, max_epochs=3, **cures
    )
    for t in (1, 2, 3):
        for x in X:
            costs = [-(w @ x) if match == "dot" else (x - w) @ (x - w) for w in W]
            winner = np.argmin(costs + conscience * wins)
            wins[winner] += 1
            errors[t - 1] += ((x - W[winner]) ** 2).sum()
            for unit in range(4):
                W[unit] += 0.4 * t**-0.6 * (1 if unit == winner else leak) * (x - W[unit])
    np.testing.assert_allclose(run.model.prototypes, W)
    np.testing.assert_allclose(run.errors, errors)
    assert [step.error for step in run.steps] == pytest.approx(
        [((s.target - s.output) ** 2).sum() for s in run.steps]
    )


@given(seeds, st.integers(2, 8), st.integers(1, 6))
def test_by_default_each_separated_cluster_gets_its_own_unit(seed, count, features):
    rng = np.random.default_rng(seed)
    centres = np.column_stack([rng.permutation(count) * 10 for _feature in range(features)])
    cluster = np.repeat(np.arange(count), rng.integers(5, 30, count))
    X = centres[cluster] + rng.normal(0, 0.4, (len(cluster), features))
    model = competitive.train(X, units=count, seed=seed, max_epochs=10).model
    assert model.dead_units(X) == []
    assert len(set(zip(cluster, model.predict(X), strict=True))) == count


def test_prototypes_settle_at_the_means_of_their_cells_in_the_datas_own_units():
    model = competitive.train(IRIS.X * 100, max_epochs=300).model
    codes = model.encode(IRIS.X * 100)
    np.testing.assert_allclose(
        model.prototypes, [100 * IRIS.X[codes == unit].mean(axis=0) for unit in range(3)], atol=2
    )
    assert model.distortion(IRIS.X * 100) == pytest.approx(
        ((IRIS.X * 100 - model.decode(codes)) ** 2).sum(axis=1).mean()
    )
    assert (model.output(IRIS.X * 100) == np.eye(3)[codes]).all()


@pytest.mark.parametrize(("cure", "dead"), [({}, [1]), ({"leak": 0.02}, []), ({"conscience": 1}, [])])
def test_the_cures_revive_a_dead_unit(cure, dead):
    run = competitive.train([0, 0.1, 1, 1.1], start=Codebook([0.5, 4]), decay=0, max_epochs=300, **cure)
    assert run.model.dead_units(run.X) == dead
    assert ("1 unit wins nothing" in repr(run)) == bool(dead)


@pytest.mark.parametrize("init", ["spread", "samples", "random", "middle"])
@pytest.mark.parametrize("match", ["distance", "dot"])
def test_zero_vectors_duplicates_and_integers_give_no_nan(init, match):
    X = np.array([[0, 0], [0, 0], [0, 0], [3, 4], [3, 4]], dtype=np.uint8)
    run = competitive.train(X, units=4, match=match, init=init, scale=False, max_epochs=5)
    assert np.isfinite(run.model.prototypes).all()
    assert (
        run.errors.tolist()
        == competitive.train(
            X / 1, units=4, match=match, init=init, scale=False, max_epochs=5
        ).errors.tolist()
    )


def test_normalise():
    assert competitive.normalise([3, 4]).tolist() == [[0.6, 0.8]]
    assert competitive.normalise([[3, 1]], to="sum").tolist() == [[0.75, 0.25]]


@pytest.mark.parametrize(
    "train", [competitive.train, som.train, lambda X, **more: lvq.train(X, IRIS.y, **more)]
)
def test_steps_replay_the_run_and_a_huge_alpha_diverges(train):
    run = train(IRIS.X, max_epochs=3, epsilon=None)
    assert (run.steps[-1].after.prototypes == run.model.prototypes).all()
    assert sum(step.error for step in run.steps) == pytest.approx(run.errors.sum())
    own = train(
        IRIS.X,
        max_epochs=3,
        epsilon=None,
        rule=lambda W, x, out, alpha: W + alpha * np.diag(out[:, 0]) @ (x - W),
    )
    np.testing.assert_allclose(own.model.prototypes, run.model.prototypes)
    wild = train(IRIS.X, alpha=1e6, max_epochs=5)
    assert wild.stop_reason == "diverged"
    assert np.isfinite(wild.model.prototypes).all()


def test_many_rows_need_no_samples_by_units_array():
    rng = np.random.default_rng(0)
    model, X = Codebook(rng.normal(size=(200, 3)), rng.integers(4, size=200)), rng.normal(size=(200_000, 3))
    model.predict(X[:1])
    tracemalloc.start()
    predicted = model.predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * X.nbytes  # samples x units would be 67 times X
    some = X[::1999]
    assert (
        predicted[::1999]
        == model.labels[((some[:, None] - model.prototypes) ** 2).sum(axis=2).argmin(axis=1)]
    ).all()


@pytest.mark.parametrize(
    ("options", "counts"),
    [
        ({"prototypes": 4, "shares": [0.6, 0.4]}, [2, 2]),
        ({"prototypes": 4, "shares": {"Apf": 99, "Af": 1}}, [1, 3]),
        ({"prototypes": 5}, [3, 2]),
        ({"prototypes": [1, 8]}, [1, 8]),
        ({"prototypes": {"Apf": 1, "Af": 2}}, [2, 1]),
        ({}, [2, 2]),
    ],
)
def test_prototypes_as_a_total_per_class_or_by_shares(options, counts):
    model = lvq.train(MIDGES.X, MIDGES.y, max_epochs=1, **options).model
    assert model.labels.tolist() == ["Af"] * counts[0] + ["Apf"] * counts[1]


@given(st.lists(st.floats(1e-3, 1), min_size=2, max_size=8), st.integers(0, 40))
def test_every_class_gets_a_prototype_and_none_gets_a_whole_one_too_many(shares, spare):
    counts = np.array(allot(len(shares) + spare, shares))
    assert counts.sum() == len(shares) + spare
    assert counts.min() >= 1
    assert (counts < counts.sum() * np.array(shares) / sum(shares) + 1).all()


@pytest.mark.parametrize(("name", "splits"), [("iris", 10), ("wine", 20), ("penguins", 5), ("digits", 1)])
def test_lvq_by_default_is_at_least_as_good_as_the_nearest_class_mean(name, splits):
    data, lead = datasets.load(name), 0
    for seed in range(splits):
        (X, y), held_out = evaluation.split(data.X, data.y, seed=seed)
        means = Codebook(
            [X[y == label].mean(axis=0) for label in np.unique(y)], np.unique(y), scaling=Scaling.of(X)
        )
        lead += evaluation.accuracy(lvq.train(X, y).model, *held_out) - evaluation.accuracy(means, *held_out)
    assert lead >= 0


def test_lvq_says_so_when_overlapping_classes_drive_the_prototypes_away():
    rng = np.random.default_rng(0)
    assert "pushed far away" in repr(lvq.train(rng.normal(size=(300, 2)), rng.integers(4, size=300)))


def test_stop_when_right_does_not_wait_for_a_clean_epoch():
    options = {"prototypes": 4, "init": "middle", "scale": False, "alpha": 0.01, "decay": 0}
    early, clean = (lvq.train(MIDGES.X, MIDGES.y, stop_when_right=flag, **options) for flag in (True, False))
    assert early.mistakes == clean.mistakes == clean.errors[-1] == 0 < early.errors[-1]


@pytest.mark.parametrize("y", [IRIS.y, np.arange(150) // 50, np.eye(3, dtype=int)[np.arange(150) // 50]])
def test_lvq_gives_labels_as_they_were_written(y):
    assert (lvq.train(IRIS.X, y, max_epochs=3).model.predict(IRIS.X[[0, 75, 140]]) == y[[0, 75, 140]]).all()


def test_a_maps_step_follows_the_bell_on_the_grid():
    W, x = np.random.default_rng(0).random((6, 2)), np.array([0.9, 0.1])
    run = som.train([x], start=Codebook(W), shape=(2, 3), radius=1.5, alpha=0.3, max_epochs=1)
    places = np.argwhere(np.ones((2, 3)))
    bell = np.exp(-((places - places[((W - x) ** 2).sum(axis=1).argmin()]) ** 2).sum(axis=1) / (2 * 1.5**2))
    np.testing.assert_allclose(run.model.prototypes, W + 0.3 * bell[:, None] * (x - W))


@pytest.mark.parametrize("seed", range(5))
def test_maps_come_out_in_order(seed):
    X = np.random.default_rng(seed).random((300, 2))
    chain = som.train(X[:, 0], shape=12, seed=seed, max_epochs=10).model.prototypes[:, 0]
    assert len(set(np.sign(np.diff(chain)))) == 1
    grid = som.train(X, shape=(5, 5), seed=seed, max_epochs=20).model.prototypes.reshape(5, 5, 2)
    down, across = np.diff(grid, axis=0)[:, :-1], np.diff(grid, axis=1)[:-1]
    assert (
        len(set(np.sign(down[..., 0] * across[..., 1] - down[..., 1] * across[..., 0]).ravel())) == 1
    )  # no fold
    assert np.ptp(grid, axis=(0, 1)).min() > 0.7


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: competitive.train([1, 2], units=3), "3 units but only 2 samples"),
        (lambda: competitive.train([1, 2], units=0), "units is 0"),
        (lambda: competitive.train(IRIS.X, match="cosine"), "'distance', 'dot'"),
        (lambda: competitive.train(IRIS.X, decay=-1), "decay is -1"),
        (lambda: competitive.train(IRIS.X, leak=2), "leak is 2"),
        (lambda: competitive.train([[1, np.nan]] * 4), "missing value"),
        (lambda: competitive.train([1, 2], start=Codebook([0, 1]), units=3), "units differs"),
        (lambda: competitive.normalise([[1, 1], [0, 0]]), "length of 0 in row 1"),
        (lambda: lvq.train(IRIS.X, IRIS.y, prototypes=2), "3 classes.*at least 3"),
        (lambda: lvq.train(IRIS.X, IRIS.y, prototypes=[2, 2]), "one number for each.*'setosa'"),
        (lambda: lvq.train(IRIS.X, IRIS.y, prototypes=[2, 0, 2]), "prototypes is 0"),
        (lambda: lvq.train(IRIS.X, IRIS.y, shares={"setosa": 1}), "one number for each"),
        (lambda: lvq.train([1, 2], ["a", "a"]), "one class only"),
        (lambda: lvq.train([1, 2], [0, 1], start=Codebook([0, 1])), "no labels"),
        (lambda: som.train(IRIS.X, shape=(2, 2, 2)), r"\(rows, columns\)"),
        (lambda: som.train(IRIS.X, shape=(500, 500)), "10,000 units"),
        (lambda: Codebook([[0, 0]], labels=["a", "b"]), "one label for each prototype"),
        (lambda: Codebook([0, 1]).decode([2]), "from 0 to 1"),
        (lambda: Codebook([[0, 0]]).predict([[1, 2, 3]]), "3 features"),
    ],
)
def test_mistakes(make, words):
    with pytest.raises(ValueError, match=words):
        make()
