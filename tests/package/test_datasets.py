import numpy as np
import pytest

from nnkit import datasets


@pytest.mark.parametrize(
    ("name", "features", "counts"),
    [
        ("midges", 2, [9, 6]),
        ("midges_misprinted", 2, [9, 6]),
        ("iris", 4, [50, 50, 50]),
        ("wine", 13, [59, 71, 48]),
        ("penguins", 4, [151, 68, 123]),
        ("digits", 64, [178, 182, 177, 183, 181, 182, 181, 179, 174, 180]),
    ],
)
def test_sizes_and_credit(name, features, counts):
    data = datasets.load(name)
    assert data.X.shape == (sum(counts), features) == (len(data.y), len(data.feature_names))
    assert np.unique(data.y, return_counts=True)[1].tolist() == counts
    assert f"Source: {data.credit}" in repr(data)


def test_the_means_of_fishers_irises():
    setosa = datasets.load("iris").select(classes=["setosa"])
    np.testing.assert_allclose(setosa.X.mean(axis=0), [5.006, 3.428, 1.462, 0.246])


def test_the_two_misprints_and_the_three_unknown_midges():
    original, misprinted = datasets.load("midges"), datasets.load("midges_misprinted")
    rows = (original.X != misprinted.X).any(axis=1)
    assert original.X[rows].tolist() == [[1.24, 1.72], [1.14, 1.78]]
    assert misprinted.X[rows].tolist() == [[1.24, 1.27], [1.14, 1.82]]
    assert original.unknown.tolist() == [[1.24, 1.80], [1.28, 1.84], [1.40, 2.04]]


def test_select_keeps_rows_and_columns_together():
    wings = datasets.load("midges").select(["wing_mm"], ["Apf"])
    assert wings.X.ravel().tolist() == [1.78, 1.96, 1.86, 2.00, 2.00, 1.96]
    assert (wings.feature_names, set(wings.y), wings.unknown.shape) == (["wing_mm"], {"Apf"}, (3, 1))
