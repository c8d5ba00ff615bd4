import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnkit import counting, logic
from nnkit.separability import certify

PUBLISHED = [2, 4, 14, 104, 1_882, 94_572, 15_028_134, 8_378_070_864]  # OEIS A000609


def by_certificate(table):
    n = len(table).bit_length() - 1
    return min(table) == max(table) or certify(logic.corners(n), table).separable


@pytest.mark.parametrize(("n", "count"), list(enumerate(PUBLISHED)))
def test_the_published_counts(n, count):
    found = counting.count_separable(n)
    assert (found, type(found)) == (count, int)


def test_the_numbers_of_candidates():
    assert [len(counting.candidates(n)) for n in range(9)] == [1, 1, 2, 3, 7, 21, 135, 2_470, 319_124]


def test_all_65536_tables_of_four_inputs():
    tables = logic.corners(16)
    separable = counting.are_separable(tables)
    assert separable.sum() == 1_882
    # Independently: the tables that small whole weights give.
    weights = np.array(list(itertools.product(range(-5, 6), repeat=5)))
    v = weights @ counting.signed_corners(4).T
    assert (np.unique((v > 0)[(v != 0).all(axis=1)], axis=0) == tables[separable]).all()
    rng = np.random.default_rng(0)
    for verdict in (False, True):
        for table in rng.choice(tables[separable == verdict], 100):
            assert by_certificate(table) == verdict


def test_candidates_of_eight_inputs_are_rejected_as_certificates_say():
    tables = np.random.default_rng(0).choice(counting.candidates(8), 60)
    verdicts = counting.are_separable(tables).tolist()
    assert verdicts == list(map(by_certificate, tables))
    assert 10 < sum(verdicts) < 50


@given(st.integers(0, 10**6), st.integers(1, 7))
def test_a_separable_table_with_one_corner_changed(seed, n):
    rng = np.random.default_rng(seed)
    v = counting.signed_corners(n) @ rng.normal(size=n + 1)
    table = (v > 0).astype(int)
    assert counting.are_separable(table)[0]
    table[rng.choice(np.argsort(abs(v))[:4])] ^= 1
    assert counting.are_separable(table)[0] == by_certificate(table)


@given(st.lists(st.integers(-2, 2), min_size=1, max_size=5))
def test_family_size_against_listing_the_family(chow):
    signs = itertools.product((1, -1), repeat=len(chow))
    family = {tuple(np.multiply(order, sign)) for sign in signs for order in itertools.permutations(chow)}
    assert counting.family_size(chow) == len(family)


def test_covers_count():
    assert [counting.cover_count(2**n, n + 1) for n in range(1, 5)] == [4, 14, 128, 3_882]
    assert all(counting.cover_count(2 * d, d) == 2 ** (2 * d - 1) for d in range(1, 30))
    points = np.random.default_rng(0).normal(size=(7, 3))
    assert 2 + sum(certify(points, y).separable for y in logic.corners(7)[1:-1]) == counting.cover_count(7, 4)


@pytest.mark.parametrize(
    ("n", "words"),
    [
        (9, "limit is 8.*memory"),
        (10**400, "limit is 8"),
        (-1, "from 0 to 8"),
        (2.5, "whole number"),
        ("3", "whole number"),
    ],
    ids=["9", "huge", "negative", "fraction", "text"],
)
def test_refusals(n, words):
    with pytest.raises(ValueError, match=words):
        counting.count_separable(n)


@pytest.mark.parametrize("tables", [[0, 1, 1], [0, 2], [-1, 0, 1, 1], np.zeros(512)])
def test_what_is_not_a_truth_table(tables):
    with pytest.raises(ValueError, match="only 0s and 1s"):
        counting.are_separable(tables)


def test_a_table_may_be_a_column_or_written_with_signs():
    assert counting.are_separable([[0], [1], [1], [0]]).tolist() == [False]
    assert counting.family_size(counting.chow_vectors([-1, -1, -1, 1])) == 8


def test_only_long_counts_show_a_progress_bar(capsys, monkeypatch):
    counting.count_separable(7)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(
        counting, "converges", lambda Y, X: np.arange(len(Y)) == 0
    )  # the real test takes a minute
    counting.count_separable(8)
    assert "Counting:" in capsys.readouterr().err
