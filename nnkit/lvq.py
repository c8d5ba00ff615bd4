"""LVQ1: the winner moves towards a sample of its own class, and away from any other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnkit import labels, options, rules
from nnkit import prototypes as shared
from nnkit.codebook import Codebook, nearest
from nnkit.problem import Problem
from nnkit.run import Run
from nnkit.text import _, listed

PerClass = Mapping[Any, float] | Sequence[float]  # by label, or in the classes' sorted order


__all__ = ["direction", "train"]


def direction(winners_class: int, samples_class: int) -> int:
    """The winner's output: +1 pulls it towards the sample, and −1 pushes it away."""
    return 1 if winners_class == samples_class else -1


@options.known_keywords
def train(
    X: ArrayLike,
    y: ArrayLike,
    *,
    prototypes: int | PerClass | None = None,
    shares: PerClass | None = None,
    alpha: float = 0.03,
    decay: float = 0.5,
    init: str = "clusters",
    epsilon: float | None = 0.0,
    max_epochs: int | str | None = "auto",
    stop_when_right: bool = False,
    seed: int = 0,
    shuffle: bool = True,
    scale: bool = True,
    start: Codebook | None = None,
    rule: rules.Rule | None = None,
) -> Run[Codebook]:
    """Learn labelled prototypes. An epoch's error is its number of mistakes.

    prototypes  a total, or a list or dict with a number for each class; by default 2 to 10 each
    shares      how to divide a total between the classes; by default, as the samples are divided
    alpha       the rate in epoch t, counted from 1, is alpha * t**-decay
    init        "clusters" (centres within each class), "samples", or the "middle" of all the data
    stop_when_right  stop once the model is right, even if the epoch itself had mistakes
    start       continue from this labelled Codebook, with its own scaling
    rule        your own update, like `competitive.prototype_rule`
    """
    given, problem = dict(locals()), shared.pose(X, scale, start)
    y = labels.read(y, len(problem.X))
    if start is not None and start.labels is None:
        raise ValueError(_("start has no labels. Give Codebook(prototypes, labels)."))
    classes = labels.classes_in(y, "classify") if start is None else start.classes
    assert classes is not None
    problem, numbers = replace(problem, y=y, classes=classes), labels.class_numbers(y, classes)
    if start is None:
        counts = _counts(prototypes, shares, classes, np.bincount(numbers, minlength=len(classes)))
        init = options.one_of("init", init, ("clusters", "samples", "middle"))
        start = _first(problem, numbers, counts, init, shared.generator(seed))
    elif prototypes is not None or shares is not None:
        own_counts = np.bincount(start.owners, minlength=len(classes))
        options.must_agree(
            "prototypes", _counts(prototypes, shares, classes, own_counts), own_counts.tolist()
        )
    own = {
        "targets": numbers[:, None],
        "owners": start.owners,
        "measure": lambda miss: float(np.count_nonzero(miss)),
    }
    return shared.compete(_Supervised, problem, start, given, **own)


@dataclass(frozen=True, eq=False, kw_only=True)
class _Supervised(shared.Competition):
    owners: np.ndarray

    def winners_output(self, winner: int, row: int) -> float:
        return direction(self.owners.item(winner), self.targets.item(row))

    def answer(self, prototypes: np.ndarray, winners: np.ndarray) -> np.ndarray:
        return self.owners[winners, None]


def allot(total: int, shares: ArrayLike) -> list[int]:
    """Whole numbers that add up to the total, as near to these shares as they can be, and at least 1 each."""
    quotas = total * np.asarray(shares) / np.sum(shares)
    counts = np.ones(len(quotas), dtype=int)
    while counts.sum() < total:
        counts[np.argmax(quotas - counts)] += 1
    return counts.tolist()


def _counts(prototypes: Any, shares: Any, classes: np.ndarray, sizes: np.ndarray) -> list[int]:
    if isinstance(prototypes, Mapping) or np.ndim(prototypes) == 1:
        if shares is not None:
            raise ValueError(_("shares divides a total. Give prototypes as one number, or leave shares out."))
        counts = _per_class("prototypes", prototypes, classes)
        return [options.whole("prototypes", count, 1, shared.MOST_UNITS) for count in counts]
    usual = np.clip(sizes // 40, np.clip(sizes, 1, 2), 10).tolist()
    if prototypes is None and shares is None:
        return usual
    total = options.whole(
        "prototypes", sum(usual) if prototypes is None else prototypes, 1, shared.MOST_UNITS
    )
    if total < len(classes):
        message = _(
            "prototypes is {total}, but there are {count} classes, and each needs one. Give at least {count}."
        )
        raise ValueError(message.format(total=total, count=len(classes)))
    return allot(
        total,
        sizes
        if shares is None
        else [options.positive("shares", s) for s in _per_class("shares", shares, classes)],
    )


def _per_class(name: str, values: Any, classes: np.ndarray) -> list[Any]:
    names = classes.tolist()
    if isinstance(values, Mapping) and classes.ndim == 1 and set(names) <= set(values):
        return [values[label] for label in names]  # a class may be absent, as in a fold of cross-validation
    if isinstance(values, Mapping) or np.shape(values) != (len(names),):
        raise ValueError(
            _("{name} needs one number for each of the classes {classes}.").format(
                name=name, classes=listed(names)
            )
        )
    return list(values)


def _first(
    problem: Problem, numbers: np.ndarray, counts: list[int], init: str, rng: np.random.Generator
) -> Codebook:
    inputs, rows = problem.inputs(), []
    for position, count in enumerate(counts):
        own = inputs[numbers == position]
        own = inputs if init == "middle" or not len(own) else own
        rows.append(
            _centres(own, count, rng)
            if init == "clusters"
            else shared.first_prototypes(init, own, count, rng)
        )
    assert problem.classes is not None
    first = shared.in_own_units(problem, np.vstack(rows))
    return Codebook(first, np.repeat(problem.classes, counts, axis=0), classes=problem.classes)


def _centres(rows: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Samples far apart, each then moved a few times to the mean of the rows that it wins."""
    W = shared.first_prototypes("spread", rows, count, rng)
    for _round in range(5):
        winners = nearest(W, rows, "distance")
        for unit in np.unique(winners):
            W[unit] = rows[winners == unit].mean(axis=0)
    return W
