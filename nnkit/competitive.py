"""Competitive learning: the unit that suits a sample best moves towards it. There is no teacher.

Each row of W is one unit's weights, its prototype. The winner's output is 1, and a loser's is 0.
"""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnkit._input import options, samples
from nnkit._input.own_rule import Rule, guarded
from nnkit._input.problem import read_problem
from nnkit._models.codebook import Codebook, mismatch
from nnkit._models.model import Array, State
from nnkit._text import _
from nnkit._training import prototypes
from nnkit._training.run import Run, run_epochs

__all__ = ["Codebook", "normalise", "prototype_rule", "train"]


def prototype_rule(W: Array, x: Array, out: Any, alpha: float) -> Array:
    """Move each prototype towards x, by α times its unit's output."""
    return W + alpha * out * (x - W)


def epoch(
    state: State, X: Array, alpha: float, match: str, leak: float, conscience: float, rule: Rule | None
) -> tuple[State, list]:
    """Show each sample once. Returns the new state, and each sample's winning prototype before it moved."""
    W, handicaps = state[0].copy(), state[1].copy()
    chosen = []
    for x in X:
        mismatches = mismatch(W, x, match)  # squared distances from x, or minus the dot products
        if conscience:  # each win makes the next one harder
            winner = (mismatches + handicaps).argmin()
            handicaps[winner] += conscience
        else:
            winner = mismatches.argmin()
        w = W[winner].copy()
        chosen.append(w)
        if leak or rule:  # the losers may move too
            out = np.full((len(W), 1), leak)
            out[winner] = 1
            W = (rule or prototype_rule)(W, x, out, alpha)
        else:
            W[winner] = prototype_rule(w, x, 1, alpha)
    return (W, handicaps), chosen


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
    rule: Rule | None = None,
) -> Run[Codebook]:
    """Find prototypes for the rows of X. An epoch's error is the sum of the squared distances to the winners.

    units       how many prototypes: 3 unless you say otherwise
    match       the winner is the nearest ("distance"), or has the largest dot product ("dot")
    alpha       the rate in epoch t, counted from 1, is alpha * t**-decay
    init        "spread" (samples far apart), "samples", "random" or "middle" (of each feature's range)
    leak        the losers move too, by this share of the rate
    conscience  each win adds this to the unit's squared distances from then on
    max_epochs  "auto" allows about a second of work. Ending at this cap is normal here
    start       continue from this Codebook, with its own scaling
    rule        your own update, in place of `prototype_rule`
    """
    problem = read_problem(X, scale=scale, start=options.start(start, Codebook))
    if start is None:
        count = options.whole("units", 3 if units is None else units, least=1, most=prototypes.MOST_UNITS)
        if count > len(problem.X):
            message = _(
                "There are {units} units but only {rows} samples, so some could never win. Use fewer units."
            )
            raise ValueError(message.format(units=count, rows=len(problem.X)))
        start = prototypes.first(problem, count, init, seed)
    options.must_agree("units", units, len(start.prototypes))
    start = Codebook(start.prototypes, match=match or start.match)
    leak, conscience = options.share("leak", leak), options.not_negative("conscience", conscience)
    rule = guarded(rule, prototype_rule)
    sweep = partial(epoch, match=start.match, leak=leak, conscience=conscience, rule=rule)
    handicaps = np.zeros(len(start.prototypes))
    learner = prototypes.learner(
        sweep, problem, start, handicaps, alpha=alpha, decay=decay, shuffle=shuffle, seed=seed
    )
    return run_epochs(learner, prototypes.stop(problem, start, epsilon, max_epochs))


def normalise(X: ArrayLike, to: str = "length") -> np.ndarray:
    """Each row divided by its length, or with to="sum" by the sum of its entries."""
    rows = np.atleast_2d(samples.numbers("X", X))
    by_length = options.one_of("to", to, ("length", "sum")) == "length"
    sizes = np.hypot.reduce(rows, axis=1, initial=0) if by_length else rows.sum(axis=1)
    if not sizes.all():
        message = _("X has a {size} of 0 in {place}, so it cannot be normalised. Leave that row out.")
        place = samples.place(samples.first(sizes == 0))
        raise ValueError(message.format(size=_("length") if by_length else _("sum"), place=place))
    return rows / sizes[:, None]
