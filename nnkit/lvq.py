"""LVQ1: the nearest prototype moves towards a sample of its own class, and away from any other.

Each row of W is a prototype, and `owners` holds the class of each. Classes are numbered from 0.
"""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from nnkit._input import options
from nnkit._input.own_rule import Rule, guarded
from nnkit._input.per_class import PerClass
from nnkit._input.problem import read_problem
from nnkit._models.codebook import Codebook, mismatch
from nnkit._models.model import Array, State
from nnkit._text import _
from nnkit._training import labelled_prototypes
from nnkit._training.prototypes import learner, stop
from nnkit._training.run import Run, run_epochs
from nnkit.competitive import prototype_rule

__all__ = ["direction", "train"]


def direction(winners_class: int, samples_class: int) -> int:
    """The winner's output: +1 pulls it towards the sample, and −1 pushes it away."""
    return 1 if winners_class == samples_class else -1


def epoch(
    state: State, X: Array, y: Array, alpha: float, owners: list[int], match: str, rule: Rule | None
) -> tuple[State, list]:
    """Show each sample once. Returns the new prototypes, and the class that each sample was taken for."""
    W = state[0].copy()  # the prototypes are all that training changes
    predictions = []
    for x, label in zip(X, y.tolist(), strict=True):
        winner = mismatch(W, x, match).argmin()  # the nearest prototype, while `match` is "distance"
        predictions.append(owners[winner])
        sign = direction(owners[winner], label)
        if rule is None:
            W[winner] = prototype_rule(W[winner], x, sign, alpha)  # w + α · sign · (x − w)
        else:  # your own rule gets all the prototypes, and an output of 0 for each loser
            out = np.zeros((len(W), 1))
            out[winner] = sign
            W = rule(W, x, out, alpha)
    return (W,), predictions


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
    rule: Rule | None = None,
) -> Run[Codebook]:
    """Learn labelled prototypes. An epoch's error is its number of mistakes.

    prototypes  a total, or a list or dict with a number for each class; by default 2 to 10 each
    shares      how to divide a total between the classes; by default, as the samples are divided
    alpha       the rate in epoch t, counted from 1, is alpha * t**-decay
    init        "clusters" (centres within each class), "samples", or the "middle" of all the data
    stop_when_right  stop once the prototypes at an epoch's end classify every sample rightly
    start       continue from this labelled Codebook, with its own scaling
    rule        your own update, in place of `competitive.prototype_rule`
    """
    if (start := options.start(start, Codebook)) and start.labels is None:
        raise ValueError(_("start has no labels. Give Codebook(prototypes, labels)."))
    problem = read_problem(X, y, scale=scale, task="classify", start=start)
    start = labelled_prototypes.first(problem, prototypes, shares, init, seed, start)
    sweep = partial(
        epoch, owners=start.owners.tolist(), match=start.match, rule=guarded(rule, prototype_rule)
    )
    lvq1 = learner(sweep, problem, start, alpha=alpha, decay=decay, shuffle=shuffle, seed=seed)
    by_model_alone = options.flag("stop_when_right", stop_when_right)
    return run_epochs(lvq1, stop(problem, start, epsilon, max_epochs, by_model_alone))
