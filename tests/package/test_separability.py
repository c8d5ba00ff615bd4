from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from nnkit import datasets, logic, separability
from nnkit.separability import certify

CORNERS = logic.corners(2)


def checked(X, y):
    """A certificate, after checking its evidence here, with none of nnkit's arithmetic."""
    proof = certify(X, y)
    rows = [[Fraction(str(value)) for value in row] for row in np.reshape(X, (len(y), -1))]
    second = [label == max(y) for label in y]
    if proof.separable:
        for row, side in zip(rows, second, strict=True):
            v = sum(w * x for w, x in zip(proof.weights, row, strict=True)) + proof.bias
            assert v > 0 if side else v < 0
    else:
        for side in (False, True):
            shares = {row: share for row, share in proof.shares.items() if second[row] == side}
            assert sum(shares.values()) == 1
            assert min(shares.values()) > 0
            for column, value in enumerate(proof.point):
                assert sum(share * rows[row][column] for row, share in shares.items()) == value
    assert proof.verify()
    assert bool(proof) == proof.separable
    return proof


def labelled(numbers, features):
    rows = st.tuples(st.lists(numbers, min_size=features, max_size=features), st.booleans())
    return st.lists(rows, min_size=2, max_size=14).filter(
        lambda rows: len({label for _x, label in rows}) == 2
    )


def tables(numbers):
    return (
        st.integers(1, 4)
        .flatmap(lambda n: labelled(numbers, n))
        .map(lambda rows: list(zip(*rows, strict=True)))
    )


def test_14_of_the_16_functions_are_separable():
    assert [n for n in range(2, 16) if not checked(CORNERS, logic.truth_table(n)).separable] == [7, 10]


def test_the_plain_certificates_of_and_and_xor():
    assert "x₁ + x₂ − 1.5 is above 0" in repr(certify(CORNERS, [0, 0, 0, 1]))
    assert certify(CORNERS, [0, 1, 1, 0]).point == (0.5, 0.5)


@given(tables(st.integers(-2, 2).map(lambda n: n / 10)))
def test_points_on_a_coarse_grid_with_duplicates(table):
    checked(*table)


@given(tables(st.floats(allow_nan=False, allow_infinity=False)))
def test_floats_of_any_size(table):
    checked(*table)


@given(labelled(st.integers(-9, 9), 1), st.booleans())
def test_collinear_points_exactly_and_within_rounding(rows, exactly):
    t, y = np.array([x[0] for x, _label in rows]), np.array([label for _x, label in rows])
    X = np.column_stack([0.1 * t, 0.7 * t + 0.3, -0.3 * t])
    proof = checked(X.round(6) if exactly else X, y)
    if exactly:
        assert proof.separable == (t[y].max() < t[~y].min() or t[~y].max() < t[y].min())


@given(st.integers(0, 10**6), st.integers(1, 8), st.integers(2, 300), st.booleans())
def test_random_clouds(seed, features, rows, by_a_plane):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, features)) * 10.0 ** rng.integers(-6, 6, features)
    y = (X / X.std(axis=0)) @ rng.normal(size=features) > 0 if by_a_plane else rng.random(rows) < 0.5
    assume(0 < y.sum() < rows)
    assert checked(X, y).separable or not by_a_plane


@given(tables(st.integers(-3, 3)))
def test_the_verdict_stands_when_the_solver_is_wrong(table):
    verdict = certify(*table).separable
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(separability, "_widest_gap", lambda X, positive: (np.ones(X.shape[1]), [0]))
        assert checked(*table).separable == verdict


@pytest.mark.parametrize(
    ("middle", "separable"), [(0.2, False), (0.20000000000000004, True), (0.19999999999999998, True)]
)
def test_floats_count_as_the_decimals_that_they_print_as(middle, separable):
    assert checked([[0.1, 0.1], [0.2, middle], [0.3, 0.3]], [0, 1, 0]).separable == separable
    assert not checked(
        [[0, 0], [0.1, 0.3], [0.3, 0.9]], [0, 1, 0]
    ).separable  # as binary fractions, they bend


def test_float32_and_long_integers_are_read_as_they_print():
    assert not checked(np.float32([[0, 0], [0.1, 0.3], [0.3, 0.9]]), [0, 1, 0]).separable
    assert checked([2**60, 2**60 + 1], [0, 1]).separable


@pytest.mark.parametrize(
    ("name", "separable"),
    [
        ("midges", ["Af", "Apf"]),
        ("midges_misprinted", ["Af", "Apf"]),
        ("iris", ["setosa"]),
        ("wine", [0, 1, 2]),
        ("digits", list(range(8))),
        ("penguins", ["Gentoo"]),
    ],
)
def test_each_bundled_class_against_the_rest(name, separable):
    data = datasets.load(name)
    proofs = {label: certify(data.X, data.y == label) for label in np.unique(data.y).tolist()}
    assert all(proof.verify() for proof in proofs.values())
    assert [label for label, proof in proofs.items() if proof.separable] == separable


def test_verify_rejects_false_evidence():
    plane, point = certify(CORNERS, [0, 0, 0, 1]), certify(CORNERS, [0, 1, 1, 0])
    assert not replace(plane, bias=Fraction(-2)).verify()  # through a sample
    assert not replace(plane, bias=Fraction(-1)).verify()
    assert not replace(point, point=(Fraction(1, 2), Fraction(1, 2) + Fraction(1, 10**40))).verify()
    assert not replace(point, shares={}).verify()
    assert not replace(point, shares=dict.fromkeys(range(4), Fraction(1)), point=(1, 1)).verify()
    outside = replace(certify([0, 1, 2], [0, 1, 0]), X=np.array([[0], [2], [1]]), point=(2,))
    assert not replace(
        outside, shares={0: -1, 1: 1, 2: 2}
    ).verify()  # the sums agree, but a share is negative


def test_refusals(monkeypatch):
    iris = datasets.load("iris")
    with pytest.raises(ValueError, match=r"3 classes.*certify\(X, y == 'setosa'\)"):
        certify(iris.X, iris.y)
    with pytest.raises(ValueError, match="limited to 128 features"):
        certify(np.tile(np.random.default_rng(0).random((2, 200)), (2, 1)), [0, 0, 1, 1])
    monkeypatch.setattr(separability, "MOST_VALUES", 100)
    with pytest.raises(ValueError, match="600 values"):
        certify(iris.X, iris.y == "setosa")
