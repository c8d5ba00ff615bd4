"""The two proofs that settle whether two classes are linearly separable, and how each is checked."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

import numpy as np

from nnkit._text import _, vector, weighted_sum
from nnkit.separability import _exact as exact


@dataclass(frozen=True, eq=False, repr=False)
class Certificate(ABC):
    """A claim about the rows of X, with the evidence for it."""

    X: np.ndarray
    positive: np.ndarray  # for each row, whether it is of the second class
    classes: np.ndarray

    separable: ClassVar[bool]

    def __bool__(self) -> bool:
        """So that `if certify(X, y):` means what it seems to."""
        return self.separable

    @abstractmethod
    def verify(self) -> bool:
        """Check the evidence in exact arithmetic, reading each float as the decimal that it prints as."""


@dataclass(frozen=True, eq=False, repr=False)
class Plane(Certificate):
    """w·x + b is above 0 for every sample of the second class, and below 0 for every sample of the first."""

    weights: tuple[Fraction, ...]
    bias: Fraction

    separable = True

    def verify(self) -> bool:
        sums, denominator = exact.weighted_sums(*exact.whole_numbers(self.X), map(Fraction, self.weights))
        return bool(
            sums[~self.positive].max() < -Fraction(self.bias) * denominator < sums[self.positive].min()
        )

    def __repr__(self) -> str:
        parts = [*self.weights, self.bias]
        if len(parts) <= 7 and all(_is_short(part) for part in parts):
            message = _(
                "Separable: {sum} is above 0 for all of class {second}, and below 0 for all of class {first}."
            )
            total = weighted_sum(self.weights, self.bias, digits=7)
            return message.format(sum=total, first=self.classes[0], second=self.classes[1])
        message = _(
            "Separable: the plane in .weights and .bias has class {second} above it and class {first} below."
        )
        return message.format(first=self.classes[0], second=self.classes[1])


def _is_short(value: Fraction) -> bool:
    """Whether seven digits show it exactly: a rounded plane might not separate."""
    return abs(value) < 10**100 and Fraction(f"{float(value):.7g}") == value


@dataclass(frozen=True, eq=False, repr=False)
class CommonPoint(Certificate):
    """`point` is a weighted mean of samples of the first class, and also of samples of the second."""

    point: tuple[Fraction, ...]
    shares: Mapping[int, Fraction]  # row of X: its weight in the mean of its own class

    separable = False

    def verify(self) -> bool:
        return self._is_mean_of(side=False) and self._is_mean_of(side=True)

    def _is_mean_of(self, side: bool) -> bool:
        shares = {row: Fraction(share) for row, share in self.shares.items() if self.positive[row] == side}
        if sum(shares.values()) != 1 or min(shares.values()) < 0:
            return False
        return exact.weighted_mean(self.X, shares) == tuple(self.point)

    def __repr__(self) -> str:
        message = (
            _("Not separable: the point {point} lies in the convex hulls of both classes.")
            if len(self.point) <= 6
            else _("Not separable: .point lies in the convex hulls of both classes.")
        )
        return message.format(point=vector(self.point, digits=4))
