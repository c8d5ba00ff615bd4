"""LVQ's first prototypes: how many each class gets, and where they stand."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnkit._input import labels, options
from nnkit._input.per_class import per_class
from nnkit._input.problem import Problem
from nnkit._models.codebook import Codebook, nearest
from nnkit._models.model import Array
from nnkit._text import _
from nnkit._training.prototypes import MOST_UNITS, drawn


def first(
    problem: Problem, wanted: Any, shares: Any, init: str, seed: int, start: Codebook | None
) -> Codebook:
    classes = problem.classes
    assert classes is not None
    if start is not None:
        if wanted is not None or shares is not None:
            own = np.bincount(start.owners, minlength=len(classes))
            options.must_agree("prototypes", _counts(wanted, shares, classes, own), own.tolist())
        return start
    numbers, inputs, rows = labels.class_numbers(problem.y, classes), problem.inputs(), []
    counts = _counts(wanted, shares, classes, np.bincount(numbers, minlength=len(classes)))
    init, rng = options.one_of("init", init, ("clusters", "samples", "middle")), options.generator(seed)
    for position, count in enumerate(counts):
        own = inputs[numbers == position]
        own = inputs if init == "middle" or not len(own) else own
        rows.append(_centres(own, count, rng) if init == "clusters" else drawn(init, own, count, rng))
    return Codebook(
        problem.in_own_units(np.vstack(rows)), np.repeat(classes, counts, axis=0), classes=classes
    )


def allot(total: int, shares: ArrayLike) -> list[int]:
    """Whole numbers that add up to the total, as near to these shares as they can be, and at least 1 each."""
    quotas = total * np.asarray(shares) / np.sum(shares)
    counts = np.ones(len(quotas), dtype=int)
    while counts.sum() < total:
        counts[np.argmax(quotas - counts)] += 1
    return counts.tolist()


def _counts(wanted: Any, shares: Any, classes: Array, sizes: Array) -> list[int]:
    if isinstance(wanted, Mapping) or np.ndim(wanted) == 1:
        if shares is not None:
            raise ValueError(_("shares divides a total. Give prototypes as one number, or leave shares out."))
        return [
            options.whole("prototypes", n, 1, MOST_UNITS) for n in per_class("prototypes", wanted, classes)
        ]
    usual = np.clip(sizes // 40, np.clip(sizes, 1, 2), 10).tolist()
    if wanted is None and shares is None:
        return usual
    total = options.whole("prototypes", sum(usual) if wanted is None else wanted, 1, MOST_UNITS)
    if total < len(classes):
        message = _(
            "prototypes is {total}, but there are {count} classes, and each needs one. Give at least {count}."
        )
        raise ValueError(message.format(total=total, count=len(classes)))
    if shares is None:
        return allot(total, sizes)
    return allot(total, [options.positive("shares", share) for share in per_class("shares", shares, classes)])


def _centres(rows: Array, count: int, rng: np.random.Generator) -> Array:
    """Samples far apart, each then moved a few times to the mean of the rows that it wins."""
    W = drawn("spread", rows, count, rng)
    for _round in range(5):
        winners = nearest(W, rows, "distance")
        for unit in np.unique(winners):
            W[unit] = rows[winners == unit].mean(axis=0)
    return W
