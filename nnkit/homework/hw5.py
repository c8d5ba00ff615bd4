"""Homework 5: competitive learning and LVQ."""

import itertools
from typing import Any

import numpy as np

from nnkit import competitive, datasets, separability
from nnkit._models.codebook import mismatches
from nnkit._text import _, vector
from nnkit.competitive import Codebook
from nnkit.homework import answers
from nnkit.homework.draw import Draw
from nnkit.homework.hints import Mistake
from nnkit.homework.questions import Given, Question, calculation, function

Array = np.ndarray
GRID = np.array(list(itertools.product(range(5), repeat=2)))


def _squared_distances(X: Array, W: Array) -> Array:
    return mismatches(W, X, "distance")


def _after_three(given: Given, mistake: str) -> Array:
    """The prototypes at the end; with labels, under LVQ1. NaN if a tie leaves the winner open."""
    W, labels = given.W.astype(float), getattr(given, "labels", np.zeros(3))
    for x, label in zip(given.X, getattr(given, "y", np.zeros(3)), strict=True):
        distances = _squared_distances(x[None], given.W if mistake == "old_winner" else W)[0]
        losing = {
            "dot_winner": -W @ x,
            "far_winner": -distances,
            "own_class_winner": distances + 1e6 * (labels != label),
        }
        won = (order := losing.get(mistake, distances)) == order.min()
        if won.sum() > 1 and not mistake:
            return np.full(W.shape, np.nan)
        direction = np.where(labels == label, 1, 0 if mistake == "no_repulsion" else -1)
        out = direction * (np.arange(3) == won.argmax() if mistake != "losers_move" else 1)
        W = competitive.prototype_rule(W, x, out[:, None], -given.alpha if mistake == "sign" else given.alpha)
    return W


def _three_samples(draw: Draw, **classes: Array) -> Given | None:
    given = Given(W=2 * draw.wholes(0, 5, 3, 2), X=2 * draw.wholes(0, 5, 3, 2), **classes, alpha=0.5)
    distinct = len(np.unique([*given.W, *given.X], axis=0)) == 6
    return given if distinct and np.isfinite(_after_three(given, "")).all() else None


def _three_labelled(draw: Draw) -> Given | None:
    return _three_samples(draw, labels=np.array([0, 1, 1]), y=draw.wholes(0, 1, 3))


def _clear_classes(W: Array) -> Array:
    """The class of each point of the grid under the prototypes (0, 0, 1), or −1 on the boundary."""
    distances = _squared_distances(GRID, W)
    lead = distances[:, :2].min(axis=1) - distances[:, 2]
    return np.where(np.abs(lead) < 1e-9, -1, lead > 0)


def _a_pattern(draw: Draw) -> Given | None:
    y = _clear_classes(draw.wholes(0, 4, 3, 2))
    fair = y.min() == 0 and 7 <= y.sum() <= 15
    return Given(X=GRID, y=y) if fair and not separability.certify(GRID, y) else None


def _judge_pattern(given: Given, answer: Any) -> None:
    answers.keep_within(W := answers.array(answer, 3, 2), 1e6)
    if (wrong := _clear_classes(W) != given.y).any():
        raise Mistake(
            "wrong",
            _("The point {point} is not strictly nearest to its class.").format(
                point=vector(GRID[wrong.argmax()])
            ),
        )


def _some_penguins(draw: Draw) -> Given:
    birds, units = datasets.load("penguins"), draw.whole(5, 7)
    X = birds.X[draw.some(range(len(birds.X)), 100)][:, [1, 2]]
    start = Codebook(X[np.argsort(X[:, 1], kind="stable")[50 // units :: 100 // units][:units]])
    reached = competitive.train(X, start=start, shuffle=False, max_epochs=20).model.distortion(X)
    return Given(X=X, units=units, most=round(1.12 * reached, 1))


def _judge_codebook(given: Given, answer: Any) -> None:
    W = answers.array(answer, given.units, 2)
    if np.abs(W).max() <= 1.5:
        raise Mistake("scaled_outputs")
    book = Codebook(W.clip(-1e6, 1e6))
    if (distortion := book.distortion(given.X)) > given.most:
        detail = _("The distortion is {size}.").format(size=answers.told_from(distortion, given.most))
        raise Mistake("dead_unit" if len(book.dead_units(given.X)) else "high_distortion", detail)


_SLIPS = ["sign", "dot_winner", "far_winner", "losers_move"]
QUESTIONS = [
    calculation("moved", _three_samples, _after_three, [*_SLIPS, "old_winner"], 0.01),
    calculation("taught", _three_labelled, _after_three, [*_SLIPS, "no_repulsion", "own_class_winner"], 0.01),
    function("fair_step", parts=["W", "wins"]),
    function("lvq21_step"),
    Question("three_prototypes", _a_pattern, _judge_pattern),
    Question("codebook", _some_penguins, _judge_codebook),
]
