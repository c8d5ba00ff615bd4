"""Kohonen's self-organising map: units on a grid, where the winner's neighbours move with it.

Each row of W is one unit's prototype. The units are numbered row by row through the grid.
"""

import math
from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike

from nnkit._input import options
from nnkit._input.own_rule import Rule, guarded
from nnkit._input.problem import read_problem
from nnkit._models.codebook import Codebook, mismatch
from nnkit._models.model import Array, State
from nnkit._text import _
from nnkit._training import prototypes
from nnkit._training.run import Run, run_epochs
from nnkit.competitive import prototype_rule

__all__ = ["neighbourhood", "train"]

LAST_RADIUS = 0.5  # in grid steps
STAGES = 100  # the radius shrinks by the same factor so many times, over the whole run


def neighbourhood(places: int, radius: float) -> Array:
    """For units on a line, entry [i, j] is the output of unit j when unit i wins."""
    steps_apart = np.arange(places) - np.arange(places)[:, None]
    return np.exp(-(steps_apart**2) / (2 * radius**2))


def epoch(
    state: State,
    X: Array,
    alpha: float,
    grid: tuple[int, ...],
    radii: list[float],
    total: int,
    match: str,
    rule: Rule,
) -> tuple[State, list]:
    """Show each sample once. Returns the new state, and each sample's winning prototype before it moved."""
    W, shown = state  # `shown` counts the samples so far, of `total` in the whole run
    chosen = []
    for x in X:
        winner = int(mismatch(W, x, match).argmin())  # the nearest prototype
        chosen.append(W[winner].copy())
        out = _bell(grid, winner, radius=radii[shown * STAGES // total])  # exp(−grid distance² / 2 radius²)
        W = rule(W, x, out, alpha)  # W + α · out · (x − W)
        shown += 1
    return (W, shown), chosen


@options.known_keywords
def train(
    X: ArrayLike,
    *,
    shape: int | Sequence[int] | None = None,
    radius: float | None = None,
    alpha: float = 0.5,
    decay: float = 0.5,
    init: str = "samples",
    epsilon: float | None = None,
    max_epochs: int | str | None = "auto",
    seed: int = 0,
    shuffle: bool = True,
    scale: bool = True,
    start: Codebook | None = None,
    rule: Rule | None = None,
) -> Run[Codebook]:
    """Lay a chain or a grid of prototypes over the rows of X. Options are as in `competitive.train`, and:

    shape   the length of a chain, or (rows, columns): (10, 10) unless you say otherwise
    radius  of the neighbourhood at first, in grid steps; half the map by default. It shrinks to 0.5
    """
    problem = read_problem(X, scale=scale, start=options.start(start, Codebook))
    if shape is None:
        shape = (10, 10) if start is None else start.shape or len(start.prototypes)
    shape = _checked(shape)
    start = start or prototypes.first(problem, math.prod(shape), init, seed)
    start = Codebook(start.prototypes, match=start.match, shape=shape)
    radius = max(max(shape) / 2 if radius is None else options.positive("radius", radius), 1e-3)
    radii = [radius * min(1, LAST_RADIUS / radius) ** (stage / (STAGES - 1)) for stage in range(STAGES)]
    stop = prototypes.stop(problem, start, epsilon, max_epochs)
    grid, total = (1, *shape)[-2:], stop.max_epochs * len(problem.X)  # a chain is a grid of one row
    update = guarded(rule, prototype_rule) or prototype_rule
    shown = 0
    sweep = partial(epoch, grid=grid, radii=radii, total=total, match=start.match, rule=update)
    learner = prototypes.learner(
        sweep, problem, start, shown, alpha=alpha, decay=decay, shuffle=shuffle, seed=seed
    )
    return run_epochs(learner, stop)


def _bell(grid: tuple[int, ...], winner: int, radius: float) -> Array:
    """Each unit's output, as a column: 1 for the winner, and less with the distance from it on the grid."""
    down, across = _lines(grid, radius)
    row, column = divmod(winner, grid[1])
    return (down[row, :, None] * across[column]).reshape(-1, 1)  # exp(−a² − b²) is exp(−a²) · exp(−b²)


@lru_cache(1)
def _lines(grid: tuple[int, ...], radius: float) -> list[Array]:
    return [neighbourhood(side, radius) for side in grid]


def _checked(shape: object) -> tuple[int, ...]:
    sides = tuple(
        options.whole("shape", side, 1, most=1000) for side in np.ravel(np.array(shape, dtype=object))
    )
    if len(sides) not in (1, 2) or math.prod(sides) > prototypes.MOST_UNITS:
        message = _("shape must be a length, or (rows, columns), with up to {most:,} units in all.")
        raise ValueError(message.format(most=prototypes.MOST_UNITS))
    return sides
