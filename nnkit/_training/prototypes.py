"""Setting up competitive learning, LVQ or a map: the first prototypes, the learner, and when to stop."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from nnkit._input import labels, options
from nnkit._input.problem import Problem
from nnkit._models.codebook import Codebook, mismatches
from nnkit._models.model import Array
from nnkit._training.learner import Learner, squared
from nnkit._training.stopping import StopRule, epoch_cap, stop_rule
from nnkit.scaling import Scaling

MOST_UNITS = 10_000
BUDGET = 60_000  # updates of a tiny network: about a second


def first(problem: Problem, count: int, init: str, seed: int) -> Codebook:
    init = options.one_of("init", init, ("spread", "samples", "random", "middle"))
    return Codebook(problem.in_own_units(drawn(init, problem.inputs(), count, options.generator(seed))))


def drawn(init: str, inputs: Array, count: int, rng: np.random.Generator) -> Array:
    low, high = inputs.min(axis=0), inputs.max(axis=0)
    if init == "middle":
        return np.tile(low / 2 + high / 2, (count, 1))
    if init == "random":
        return Scaling(low, high).undo(rng.uniform(-1, 1, (count, len(low))))
    if init == "samples":
        distinct = np.unique(inputs, axis=0)
        return rng.choice(distinct, count, replace=count > len(distinct))
    return _spread(inputs, count, rng)


def _spread(inputs: Array, count: int, rng: np.random.Generator) -> Array:
    """Samples that lie far apart: each is the best of a few, drawn by squared distance (greedy k-means++)."""
    unit_sized = inputs / (np.abs(inputs).max() or 1)
    chosen = [int(rng.integers(len(inputs)))]
    gaps = mismatches(unit_sized, unit_sized[chosen], "distance")[0]
    while len(chosen) < count:
        tried = rng.choice(len(inputs), 6, p=gaps / gaps.sum() if gaps.any() else None)
        after = np.minimum(gaps, mismatches(unit_sized, unit_sized[tried], "distance"))
        best = after.sum(axis=1).argmin()
        chosen, gaps = [*chosen, tried[best]], after[best]
    return inputs[chosen]


def learner(
    epoch: partial, problem: Problem, start: Codebook, *counters: Any,
    alpha: float, decay: float, shuffle: bool, seed: int,
) -> Learner[Codebook]:  # fmt: skip
    """The state is the prototypes, and then the counters. With classes, the error counts the mistakes."""
    start = replace(start, **problem.model_fields)
    targets = [] if problem.classes is None else [labels.class_numbers(problem.y, problem.classes)]
    return Learner(
        epoch=epoch,
        data=(problem.inputs(), *targets),
        start=(start.weights, *counters),
        counters=len(counters),
        measure=np.count_nonzero if targets else squared,
        problem=problem,
        model=start,
        cost=_cost(problem, start),
        alpha=options.positive("alpha", alpha),
        decay=options.not_negative("decay", decay),
        shuffle=shuffle,
        seed=seed,
    )


def stop(
    problem: Problem, start: Codebook, epsilon: Any, max_epochs: Any, by_model_alone: bool = False
) -> StopRule:
    cap = epoch_cap(max_epochs, BUDGET / _cost(problem, start), least=5, most=100)
    return replace(stop_rule(epsilon, cap), by_model_alone=by_model_alone)


def _cost(problem: Problem, start: Codebook) -> float:
    return 1 + len(problem.X) * (0.6 + start.prototypes.size / 8000)
