"""The trainers on data as users bring it: labelled by pandas, laid out for MATLAB, skewed, or large."""

import tracemalloc

import numpy as np
import pytest

from nnkit import backprop, evaluation, lvq, perceptron, plots, regions, show
from nnkit.scaling import Scaling

TWENTY = np.arange(20.0)


@pytest.fixture
def pandas():
    return pytest.importorskip("pandas", reason="pandas is not installed")


@pytest.fixture
def frame(pandas):
    """Mostly of the class "z", so that pandas' order by count is not the sorted order."""
    y = pandas.Series(["z"] * 190 + ["a"] * 10)
    X = np.random.default_rng(0).normal(size=(200, 2)) + np.outer(y == "a", [2, 0]) + [0, 50]
    return pandas.DataFrame(X, columns=["u", "v"]), y


def test_numbers_for_each_class_go_by_their_labels(frame, pandas):
    X, y = frame
    by_series = evaluation.fisher(X, y, priors=y.value_counts(normalize=True))
    np.testing.assert_allclose(
        by_series.net_input(X), evaluation.fisher(X, y, priors=[0.05, 0.95]).net_input(X)
    )
    model = lvq.train(X, y, prototypes=pandas.Series({"z": 3, "a": 1})).model
    assert sorted(model.predict(model.prototypes)) == ["a", "z", "z", "z"]
    with pytest.raises(ValueError, match="each of the classes 'a', 'z'"):
        evaluation.fisher(X, y, priors=pandas.Series({"b": 0.5, "c": 0.5}))


def test_costs_go_by_their_labels(pandas):
    costs = pandas.DataFrame([[0, 1], [9, 0]], index=["z", "a"], columns=["z", "a"])
    assert evaluation.least_cost([[0.2, 0.8], [0.05, 0.95]], costs, ["a", "z"]).tolist() == ["a", "z"]


@pytest.mark.parametrize("names", [["u", "v"], [2020, 2021]])
def test_columns_go_by_their_names(frame, names):
    X, y = frame[0].set_axis(names, axis=1), frame[1]
    model, swapped = evaluation.fisher(X, y), X[names[::-1]]
    assert model.predict(swapped).tolist() == model.predict(X).tolist()
    assert [model.predict(swapped.iloc[row]).item() for row in (0, 199)] == model.predict(X)[
        [0, 199]
    ].tolist()
    with pytest.raises(ValueError, match="the model was made for"):
        model.predict(X.set_axis([2022, 2023], axis=1))


def test_rows_in_another_order_are_refused(frame):
    X, y = frame
    with pytest.raises(ValueError, match=r"y\.loc\[X\.index\]"):
        evaluation.fisher(X[::-1], y)
    assert evaluation.fisher(X[::-1], y.loc[X[::-1].index]).predict([[0, 50]]) == "z"


def test_a_picture_of_prototypes_follows_the_columns_names(frame):
    X, y = frame
    model = lvq.train(X, y).model
    pictures = [plots.prototypes(model, rows, y).bundle()[0]["image/png"] for rows in (X, X[["v", "u"]])]
    assert pictures[0] == pictures[1]


def test_matlabs_layout_is_refused_but_a_single_sample_is_not():
    x = np.linspace(-1, 1, 60)[None]
    points, one_hot = np.random.default_rng(0).normal(size=(2, 100)), np.eye(2)[np.arange(100) % 2].T
    for X, y in [(x, np.sin(3 * x)), (points, one_hot)]:
        with pytest.raises(ValueError, match="MATLAB, transpose"):
            backprop.train(X, y)
    assert backprop.train(x, np.sin(3 * x), task="fit", max_epochs=1).model.sizes[0] == 60
    assert backprop.train([[0.05, 0.1]], [[0.01, 0.99]], max_epochs=1).model.sizes[-1] == 2


@pytest.mark.parametrize("count", [11, 21, 27])
def test_many_whole_numbers_need_a_task(count):
    x = np.linspace(0, 1, 300)
    y = np.round(x * (count - 1)).astype(int)
    with pytest.raises(ValueError, match="task='fit'"):
        backprop.train(x, y)
    assert np.mean((backprop.train(x, y, task="fit").model.predict(x) - y) ** 2) < 0.05 * y.var()
    assert len(backprop.train(x, y, task="classify", max_epochs=1).model.classes) == count


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("method", ["descent", "lm"])
@pytest.mark.parametrize(
    ("x", "y"), [(TWENTY, np.append(2 * TWENTY[:-1] + 0.5, 9999)), (TWENTY / 1.9, np.exp(TWENTY / 1.9))]
)
def test_a_fit_that_is_useless_for_most_rows_has_not_converged(x, y, method, seed):
    run = backprop.train(x, y, method=method, seed=seed, max_epochs=1500)
    misses = np.abs(run.model.predict(x) - y)
    is_useful = np.quantile(misses, 0.9) <= 0.15 * np.median(np.abs(y - np.median(y)))
    assert (run.stop_reason == "converged") == is_useful
    told = repr(run).split("typical miss ")[1].split()[0].rstrip(".").replace(",", "")
    assert float(told) == pytest.approx(np.median(misses), rel=0.06)


def test_a_steep_curve_is_not_done_while_its_low_end_is_far_off():
    x = np.linspace(0, 10, 50)
    run = backprop.train(x, np.exp(x))
    assert run.stop_reason == "max_epochs"
    assert "fit log y" in repr(run)


def test_the_summary_names_a_class_that_is_never_predicted():
    X, y = np.random.default_rng(0).normal(size=(2000, 2)), ["well"] * 1960 + ["ill"] * 40
    summary = repr(backprop.train(X, y, max_epochs=3, batch_size=50))
    assert "1,960 of 2,000" in summary
    assert "never predicts 'ill'" in summary


def test_the_advice_fits_the_cause():
    rng = np.random.default_rng(0)
    x = np.linspace(-1, 1, 60)
    noisy = repr(backprop.train(x, np.sin(3 * x) + rng.normal(0, 0.4, 60), method="lm", hidden=[10]))
    assert "overfitting" in noisy
    assert "more epochs" not in noisy
    wild = repr(backprop.train([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], alpha=1e6))
    assert "smaller α" in wild
    assert "seed" not in wild


def test_a_column_that_is_constant_up_to_rounding_is_not_stretched():
    X = np.array([[0.3, 1e-20], [0.1 + 0.2, 3e-20]])
    np.testing.assert_allclose(Scaling.of(X).apply(X), [[0, -1], [0, 1]])


@pytest.mark.parametrize("direction", [1, -1])
def test_half_planes_face_inwards_whichever_way_the_corners_run(direction):
    planes = regions.half_planes([[0, 0], [2, 0], [2, 2], [0, 2]][::direction])
    assert (planes @ [1, 1, 1] > 0).all()
    assert (planes @ [3, 1, 1] < 0).sum() == 1


def test_a_wide_network_never_holds_all_its_outputs_at_once():
    X = np.random.default_rng(0).normal(size=(1000, 2))
    tracemalloc.start()
    repr(backprop.train(X, X[:, 0] > 0, hidden=[30_000], max_epochs=1, batch_size=20))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1000 * 30_000 * 8 / 2


def test_jobs_that_would_fill_the_memory_are_refused():
    X = np.random.default_rng(0).normal(size=(10_000, 2))
    with pytest.raises(ValueError, match="Give batch_size=499 or less"):
        backprop.train(X, X[:, 0] > 0, hidden=[100_000], batch_size="all")
    with pytest.raises(ValueError, match="up to 12 seeds at a time"):
        backprop.train_many(X, X[:, 0] > 0, seeds=range(200), hidden=[2000, 2000])


def test_a_table_of_very_many_updates_is_cut_and_says_so():
    X = np.random.default_rng(0).normal(size=(500, 2))
    shown = show.updates(perceptron.train(X, np.arange(500) % 2, max_epochs=400).steps)
    assert len(shown.rich) < 1_000_000
    assert "Only the first" in shown.rich
