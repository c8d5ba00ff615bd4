"""Linear algebra without rounding, on Python's whole numbers."""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

import numpy as np


def whole_numbers(X: np.ndarray) -> tuple[np.ndarray, list[int]]:
    """X as ints, and a denominator for each column. A float counts as the decimal that it prints as."""
    table, denominators = np.empty(X.shape, dtype=object), []
    for j, column in enumerate(X.T):
        values, where = np.unique(column, return_inverse=True)
        printed = map(str, values.tolist() if values.dtype == float else values)  # tolist is faster
        ratios = [Decimal(text).as_integer_ratio() for text in printed]
        common = math.lcm(*{below for _above, below in ratios})
        table[:, j] = np.array([above * (common // below) for above, below in ratios], dtype=object)[where]
        denominators.append(common)
    return table, denominators


def weighted_sums(
    table: np.ndarray, denominators: list[int], weights: Iterable[Fraction]
) -> tuple[np.ndarray, int]:
    """Each row's w·x, as ints over one common denominator."""
    factors = [weight / denominator for weight, denominator in zip(weights, denominators, strict=True)]
    common = math.lcm(*(factor.denominator for factor in factors))
    return table.dot(np.array([int(factor * common) for factor in factors], dtype=object)), common


def weighted_mean(X: np.ndarray, shares: dict[int, Fraction]) -> tuple[Fraction, ...]:
    """The sum of the given rows of X, each times its share."""
    table, denominators = whole_numbers(X[list(shares)])
    sums, common = weighted_sums(table.T, [1] * len(shares), shares.values())
    return tuple(Fraction(total, common * below) for total, below in zip(sums, denominators, strict=True))


def solve_or_refute(A: np.ndarray, b: list[int], likely: Iterable[int]) -> dict[int, Fraction] | list[int]:
    """Either the nonzero entries of some s ≥ 0 with As = b, or a row u with uA ≥ 0 and ub < 0.

    By Farkas' lemma exactly one of the two exists. This is the dual simplex method with no objective,
    begun from the `likely` columns: if they are right, it is one Gauss-Jordan elimination.
    """
    basis = _Basis(A, b)
    for column in likely:
        basis.admit(column)
    seen: set[frozenset[int | None]] = set()
    careful = False
    while wrong := basis.wrong_rows():
        # Bland's rule (lowest index first) cannot cycle but is slow, so it waits until the greedy rule does.
        careful = careful or frozenset(basis.columns) in seen
        seen.add(frozenset(basis.columns))
        row = min(wrong, key=basis.age if careful else basis.urgency)
        u = basis.inverse[row] * (-1 if basis.value(row) > 0 else 1)
        slopes = u.dot(A)
        helpful = np.flatnonzero(slopes < 0)
        if len(helpful) == 0:
            return u.tolist()
        basis.pivot(row, int(helpful[0] if careful else slopes.argmin()))
    return {
        column: Fraction(basis.value(row), basis.determinant)
        for row, column in enumerate(basis.columns)
        if column is not None and basis.value(row)
    }


class _Basis:
    """Some columns of A, and the inverse of their matrix times its determinant, which is whole (Bareiss)."""

    def __init__(self, A: np.ndarray, b: list[int]) -> None:
        self.A, self.b = A, np.array(b, dtype=object)
        self.columns: list[int | None] = [None] * len(b)  # None: no column solves this row yet
        self.inverse = np.eye(len(b), dtype=int).astype(object)
        self.determinant = 1

    def value(self, row: int) -> int:
        return int(self.inverse[row].dot(self.b))

    def wrong_rows(self) -> list[int]:
        values = self.inverse.dot(self.b)
        return [row for row, value in enumerate(values) if value < 0 or (value and self.columns[row] is None)]

    def age(self, row: int) -> int:
        column = self.columns[row]
        return -1 if column is None else column

    def urgency(self, row: int) -> tuple[bool, int]:
        return self.columns[row] is not None, self.value(row)

    def admit(self, column: int) -> None:
        """Let the column solve a row that has none, if it can."""
        for row, taken in enumerate(self.columns):
            if taken is None and self.inverse[row].dot(self.A[:, column]):
                return self.pivot(row, column)

    def pivot(self, row: int, column: int) -> None:
        entries = self.inverse.dot(self.A[:, column])
        kept = self.inverse[row] * (1 if entries[row] > 0 else -1)
        self.inverse = (self.inverse * abs(entries[row]) - np.outer(entries, kept)) // self.determinant
        self.inverse[row], self.columns[row], self.determinant = kept, column, abs(entries[row])
