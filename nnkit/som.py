"""Kohonen's self-organising map: units on a grid, where the winner's neighbours move with it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from nnkit import options, prototypes, rules
from nnkit.codebook import Codebook
from nnkit.run import Run
from nnkit.text import _

LAST_RADIUS = 0.5  # in grid steps
STAGES = 100  # the radius shrinks in so many steps over the whole run


def neighbourhood(places: int, radius: float) -> np.ndarray:
    """Row i: how far each unit on a line follows when unit i wins."""
    steps_apart = np.arange(places) - np.arange(places)[:, None]
    return np.exp(-(steps_apart**2) / (2 * radius**2))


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
    rule: rules.Rule | None = None,
) -> Run[Codebook]:
    """Lay a chain or a grid of prototypes over the rows of X. Options are as in `competitive.train`, and:

    shape   the length of a chain, or (rows, columns): (10, 10) unless you say otherwise
    radius  of the neighbourhood at first, in grid steps; half the map by default. It shrinks to 0.5
    """
    given, problem = dict(locals()), prototypes.pose(X, scale, start)
    own_shape = start and (start.shape or (len(start.prototypes),))
    grid = _checked((own_shape or (10, 10)) if shape is None else shape)
    if start is None:
        init = options.one_of("init", init, prototypes.INITS)
        first = prototypes.first_prototypes(
            init, problem.inputs(), math.prod(grid), prototypes.generator(seed)
        )
        start = Codebook(prototypes.in_own_units(problem, first))
    radius = max(grid) / 2 if radius is None else options.positive("radius", radius)
    start = Codebook(start.prototypes, match=start.match, shape=grid)
    return prototypes.compete(
        _Map, problem, start, given, grid=(1, *grid)[-2:], radius=max(radius, 1e-3), total=None
    )


def _checked(shape: object) -> tuple[int, ...]:
    sides = tuple(
        options.whole("shape", side, 1, most=1000) for side in np.ravel(np.array(shape, dtype=object))
    )
    if len(sides) not in (1, 2) or math.prod(sides) > prototypes.MOST_UNITS:
        message = _("shape must be a length, or (rows, columns), with up to {most:,} units in all.")
        raise ValueError(message.format(most=prototypes.MOST_UNITS))
    return sides


@dataclass(frozen=True, eq=False, kw_only=True)
class _Map(prototypes.Competition):
    grid: tuple[int, int]
    radius: float
    total: int  # updates in the whole run
    _tables: dict[int, list[np.ndarray]] = field(default_factory=dict)  # for the latest stage only

    only_the_winner_moves = False

    def unit_outputs(self, winner: int, row: int, seen: int) -> np.ndarray:
        stage = seen * STAGES // self.total
        if stage not in self._tables:
            radius = self.radius * min(1, LAST_RADIUS / self.radius) ** (stage / (STAGES - 1))
            self._tables.clear()
            self._tables[stage] = [neighbourhood(side, radius) for side in self.grid]
        (down, across), (i, j) = self._tables[stage], divmod(int(winner), self.grid[1])
        return (
            down[i, :, None].dot(across[j, None]).reshape(-1, 1)
        )  # a round bell is two straight ones multiplied
