"""Can one plane separate two classes? A linear program proposes an answer, and exact arithmetic decides."""

import math
from fractions import Fraction
from types import MappingProxyType
from typing import Any

import numpy as np
import scipy  # loads scipy.optimize on first use
from numpy.typing import ArrayLike

from nnkit._input import labels, options, samples
from nnkit._text import _, listed, quoted
from nnkit.scaling import Scaling
from nnkit.separability import _exact as exact
from nnkit.separability._certificates import Certificate, CommonPoint, Plane

__all__ = ["Certificate", "CommonPoint", "Plane", "certify"]

MOST_VALUES = 5_000_000
MOST_EXACT_FEATURES = 128  # the time of exact elimination grows as about the fifth power of this


@options.known_keywords
def certify(X: ArrayLike, y: ArrayLike) -> Plane | CommonPoint:
    """A plane between the two classes in y, or a point in both their convex hulls. Exactly one exists."""
    floats = samples.inputs(X)
    if floats.size > MOST_VALUES:
        message = _("X has {count:,} values; certify takes up to {most:,}. Give fewer rows or columns.")
        raise ValueError(message.format(count=floats.size, most=MOST_VALUES))
    y = labels.read(y, len(floats), X)
    given = np.asarray(X)  # a float32 or a long int prints differently once it is a float
    X = samples.frozen(given.reshape(floats.shape)) if given.dtype.kind in "iuf" else floats
    classes, positive = _two_classes(y)

    scaling = Scaling.of(floats)
    scaled = scaling.apply(floats)
    direction, closest = _widest_gap(scaled, positive)
    if _gap(scaled @ direction, positive) > 0:
        weights = _rounded(direction, scaling, scaled, positive)
        if (bias := _bias_between(X, positive, weights)) is not None:
            return Plane(X, positive, classes, weights, bias)
    return _decide_exactly(X, positive, classes, closest)


def _two_classes(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    if y.ndim == 2 and labels.classes_in(y) is None:
        raise ValueError(_("y has several columns. Certify one at a time, as in certify(X, y[:, 0])."))
    classes = labels.classes_in(y, "classify")
    assert classes is not None
    if len(classes) > 2:
        message = _(
            "y has {count} classes ({classes}), but a plane has two sides. "
            "Set one class against the rest, as in certify(X, {example})."
        )
        example = f"y == {quoted(classes[0])}" if y.ndim == 1 else "y[:, 0]"
        raise ValueError(
            message.format(count=len(classes), classes=listed(classes.tolist(), 4), example=example)
        )
    return classes, samples.frozen(labels.class_numbers(y, classes) == 1)


def _gap(heights: np.ndarray, positive: np.ndarray) -> float:
    return float(heights[positive].min() - heights[~positive].max())


def _widest_gap(X: np.ndarray, positive: np.ndarray) -> tuple[np.ndarray, list[int]]:
    """The w, within ±1, that leaves the widest gap between the classes, and the rows that pin it down.

    Few rows matter, so the program is solved on a few, and those that it gets wrong are added.
    """
    count, features = X.shape
    # The unknowns are (w, top, bottom), with w·x ≤ top in the first class and w·x ≥ bottom in the second.
    constraints = np.column_stack([np.where(positive[:, None], -X, X), positive - 1.0, positive])
    cost = [0] * features + [1, -1]
    bounds = [(-1, 1)] * features + [(None, None)] * 2
    batch = 2 * features + 50
    rows = np.concatenate(
        [side[:: len(side) // batch + 1] for side in map(np.flatnonzero, (positive, ~positive))]
    )
    while True:
        result: Any = scipy.optimize.linprog(
            cost, constraints[rows], np.zeros(len(rows)), bounds=bounds, method="highs-ds"
        )
        if not result.success:
            return np.zeros(features), []  # exact arithmetic can do without a proposal
        excess = constraints @ result.x
        excess[rows] = 0
        worst = np.argpartition(-excess, min(batch, count - 1))[:batch]
        worst = worst[excess[worst] > 1e-9]
        if len(worst) == 0 or result.fun > -1e-9:
            return result.x[:features], rows[result.ineqlin.marginals != 0].tolist()
        rows = np.concatenate([rows, worst])


def _rounded(
    direction: np.ndarray, scaling: Scaling, scaled: np.ndarray, positive: np.ndarray
) -> tuple[Fraction, ...]:
    """The direction in the data's own units, with as few digits as keep most of the gap."""
    radii = [Fraction(radius) if radius < np.inf else Fraction(0) for radius in scaling.radius]
    weights = [
        Fraction(part) / radius if radius else radius for part, radius in zip(direction, radii, strict=True)
    ]
    largest = max(map(abs, weights))
    enough = 0.8 * _gap(scaled @ direction, positive)
    for size in (*range(1, 10), *(10**digits for digits in range(1, 700))):
        whole = [round(weight / largest * size) for weight in weights]
        tried = np.array(
            [float(part * radius * largest / size) for part, radius in zip(whole, radii, strict=True)]
        )
        if _gap(scaled @ tried, positive) >= enough:
            break
    return _in_lowest_terms(whole)


def _bias_between(X: np.ndarray, positive: np.ndarray, weights: tuple[Fraction, ...]) -> Fraction | None:
    """A short decimal that puts the plane near the middle of the exact gap; None if there is no gap."""
    sums, denominator = exact.weighted_sums(*exact.whole_numbers(X), weights)
    top, bottom = Fraction(sums[~positive].max(), denominator), Fraction(sums[positive].min(), denominator)
    if bottom <= top:
        return None
    middle, digits = (top + bottom) / 2, 0
    while abs(round(middle, digits) - middle) > (bottom - top) / 8:
        digits += 1
    return -round(middle, digits)


def _decide_exactly(
    X: np.ndarray, positive: np.ndarray, classes: np.ndarray, likely: list[int]
) -> Plane | CommonPoint:
    if (varying := int((X[0] != X).any(axis=0).sum())) > MOST_EXACT_FEATURES:
        message = _(
            "No clear plane was found, and an exact proof is limited to {most} features; X has {count}. "
            "Give fewer columns."
        )
        raise ValueError(message.format(most=MOST_EXACT_FEATURES, count=varying))
    # The likely rows nearly always hold the point, and then the other rows need not be read exactly.
    found = _shares_or_weights(X, positive, likely, likely) if likely else None
    if not isinstance(found, dict):
        found = _shares_or_weights(X, positive, list(range(len(X))), likely)
    if isinstance(found, dict):
        point = exact.weighted_mean(X, {row: share for row, share in found.items() if positive[row]})
        return CommonPoint(X, positive, classes, point, MappingProxyType(found))
    bias = _bias_between(X, positive, found)
    assert bias is not None  # Farkas' lemma: what refutes the shares is a separating direction
    return Plane(X, positive, classes, found, bias)


def _shares_or_weights(
    X: np.ndarray, positive: np.ndarray, rows: list[int], likely: list[int]
) -> dict[int, Fraction] | tuple[Fraction, ...]:
    """Shares of these rows, adding up to 1 in each class, whose two means are equal; or else a direction."""
    table, denominators = exact.whole_numbers(X[rows])
    sides = positive[rows].astype(int).astype(object)
    equations = np.vstack([table.T * (2 * sides - 1), sides, 1 - sides])
    found = exact.solve_or_refute(equations, [0] * X.shape[1] + [1, 1], map(rows.index, likely))
    if isinstance(found, dict):
        return dict(sorted((rows[position], share) for position, share in found.items()))
    return _in_lowest_terms([part * below for part, below in zip(found[:-2], denominators, strict=True)])


def _in_lowest_terms(whole: list[int]) -> tuple[Fraction, ...]:
    divisor = math.gcd(*whole) or 1
    return tuple(Fraction(part, divisor) for part in whole)
