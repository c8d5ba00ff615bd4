"""Competitive learning: the unit that suits a sample best moves towards it. There is no teacher."""

import numpy as np
from numpy.typing import ArrayLike

from nnkit import options, prototypes, rules, samples
from nnkit.codebook import Codebook
from nnkit.prototypes import prototype_rule
from nnkit.run import Run
from nnkit.text import _

__all__ = ["Codebook", "normalise", "prototype_rule", "train"]


@options.known_keywords
def train(
    X: ArrayLike,
    *,
    units: int | None = None,
    match: str | None = None,
    alpha: float = 0.2,
    decay: float = 0.7,
    init: str = "spread",
    leak: float = 0.0,
    conscience: float = 0.0,
    epsilon: float | None = 0.0,
    max_epochs: int | str | None = "auto",
    seed: int = 0,
    shuffle: bool = True,
    scale: bool = True,
    start: Codebook | None = None,
    rule: rules.Rule | None = None,
) -> Run[Codebook]:
    """Find prototypes for the rows of X. An epoch's error is the sum of the squared distances to the winners.

    units       how many prototypes: 3 unless you say otherwise
    match       the winner is the nearest ("distance"), or has the largest dot product ("dot")
    alpha       the rate in epoch t, counted from 1, is alpha * t**-decay
    init        "spread" (samples far apart), "samples", "random" or "middle" (of each feature's range)
    leak        the losers move too, by this share of the rate
    conscience  each win adds this to the unit's squared distances from then on
    start       continue from this Codebook, with its own scaling
    rule        your own update, with the arguments and result of `prototype_rule`
    """
    given, problem = dict(locals()), prototypes.pose(X, scale, start)
    if start is None:
        count = options.whole("units", 3 if units is None else units, least=1, most=prototypes.MOST_UNITS)
        inputs, init = problem.inputs(), options.one_of("init", init, prototypes.INITS)
        if count > len(inputs):
            message = _(
                "There are {units} units but only {rows} samples, so some could never win. Use fewer units."
            )
            raise ValueError(message.format(units=count, rows=len(inputs)))
        first = prototypes.first_prototypes(init, inputs, count, prototypes.generator(seed))
        start = Codebook(prototypes.in_own_units(problem, first), match=match or "distance")
    options.must_agree("units", units, len(start.prototypes))
    start = Codebook(start.prototypes, match=match or start.match)
    cures = {
        "leak": options.share("leak", leak),
        "conscience": options.not_negative("conscience", conscience),
    }
    return prototypes.compete(prototypes.Competition, problem, start, given, **cures)


def normalise(X: ArrayLike, to: str = "length") -> np.ndarray:
    """Each row divided by its length, or with to="sum" by the sum of its entries."""
    rows = np.atleast_2d(samples.numbers("X", X))
    by_length = options.one_of("to", to, ("length", "sum")) == "length"
    sizes = np.hypot.reduce(rows, axis=1, initial=0) if by_length else rows.sum(axis=1)
    if not sizes.all():
        message = _("X has a {size} of 0 in {place}, so it cannot be normalised. Leave that row out.")
        raise ValueError(
            message.format(
                size=_("length") if by_length else _("sum"), place=samples.place(samples.first(sizes == 0))
            )
        )
    return rows / sizes[:, None]
