import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnkit import evaluation
from nnkit.perceptron import Perceptron


@given(st.lists(st.integers(1, 40), min_size=1, max_size=6), st.floats(0.1, 0.9), st.integers(0, 999))
def test_each_class_is_split_in_proportion_and_keeps_a_training_sample(sizes, share, seed):
    y = np.random.default_rng(seed).permutation(np.repeat(list("abcdefg")[: len(sizes) + 1], [20, *sizes]))
    training, held_out = evaluation.split(np.arange(len(y)), y, held_out=share, seed=seed)
    assert sorted([*training.X[:, 0], *held_out.X[:, 0]]) == list(range(len(y)))
    assert (y[held_out.X[:, 0].astype(int)] == held_out.y).all()
    for label in set(y):
        assert abs((held_out.y == label).sum() - share * (y == label).sum()) <= 1
        assert label in training.y


def test_numbers_are_held_out_evenly_over_their_range():
    y = np.random.default_rng(0).permutation(100) + 0.5
    assert np.diff(np.sort(evaluation.split(y, y)[1].y)).tolist() == [4] * 24


def test_the_seed_decides_the_split():
    first, again, other = (
        evaluation.split(range(40), [0, 1] * 20, seed=seed)[1].X.tolist() for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_data_frame_keeps_its_columns():
    pandas = pytest.importorskip("pandas", reason="pandas is not installed")
    frame = pandas.DataFrame({"a": range(8), "b": range(8)}, index=range(8, 0, -1))
    held_out = evaluation.split(frame, frame["a"] % 2)[1]
    assert (held_out.X["a"] % 2).tolist() == held_out.y.tolist()


@pytest.mark.parametrize(("share", "words"), [(0, "one part empty"), (25, "below 1")])
def test_a_share_that_cannot_work(share, words):
    with pytest.raises(ValueError, match=words):
        evaluation.split(range(8), [0, 1] * 4, held_out=share)


def test_accuracy():
    assert evaluation.accuracy(Perceptron([1], 0, classes=["a", "b"]), [-1, -1, 1, 1], list("abbb")) == 0.75
