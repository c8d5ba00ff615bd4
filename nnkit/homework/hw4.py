"""Homework 4: training, and fitting functions."""

from typing import Any

import numpy as np

from nnkit._text import _
from nnkit.homework import answers
from nnkit.homework.draw import Draw
from nnkit.homework.hints import Mistake
from nnkit.homework.questions import Given, Question, calculation, function
from nnkit.scaling import Scaling

CLOSE_ENOUGH = 0.05


def _a_bowl(draw: Draw) -> Given:
    shape = {"c": draw.pick([2, 4, 5]), "t": draw.whole(-3, 3), "w": draw.whole(4, 9)}
    return Given(**shape, alpha=0.1, m=draw.pick([0.2, 0.4, 0.6, 0.8]))


def _three_steps(given: Given, mistake: str) -> list[float]:
    rate = given.alpha * {"sign": -1, "no_half": 2, "damped_momentum": 1 - given.m}.get(mistake, 1)
    path, carried = [given.w], 0.0
    for _step in range(3):
        downhill = -rate * given.c * (path[-1] - given.t)
        change = downhill + given.m * carried
        path.append(path[-1] + change)
        carried = {"no_momentum": 0, "short_memory": downhill}.get(mistake, change)
    return path[1:]


def _a_line(draw: Draw) -> Given:
    return Given(x=np.array(sorted(draw.some(range(2, 21), 6))) / 10, y=draw.wholes(-9, 9, 6) / 2)


def _edge(given: Given, mistake: str) -> float:
    """Batch descent on a linear unit diverges once α passes 2 over the greatest curvature."""
    inputs = np.column_stack([given.x, np.full(6, mistake != "no_bias")])
    return 2 / np.linalg.norm(inputs, 2) ** 2 * {"mean_for_sum": 6, "no_half": 0.5}.get(mistake, 1)


def _knots(draw: Draw) -> Given | None:
    knots, heights = np.cumsum([draw.pick([1, 2, 4]) for _knot in range(5)]), draw.wholes(-6, 6, 5)
    slopes = np.diff(heights) / np.diff(knots)
    return (
        Given(knots=knots, heights=heights) if heights[0] and slopes.all() and np.diff(slopes).all() else None
    )


def _judge_zigzag(given: Given, answer: Any) -> None:
    *weights, bias = answers.array(answer, 5)
    hidden = np.maximum(0, given.knots[:, None] - given.knots[:4])

    def fits(weights: Any, bias: float) -> np.ndarray:
        with np.errstate(all="ignore"):
            return np.abs(hidden @ weights + bias - given.heights) < 1e-3

    if fits(weights, bias).all():
        return
    if fits(np.diff(weights, prepend=0), bias).all():
        raise Mistake("slopes_for_changes")
    if bias == 0 and fits(weights, given.heights[0]).all():
        raise Mistake("no_bias")
    raise Mistake(
        "wrong", _("The output is wrong at {point}.").format(point=given.knots[fits(weights, bias).argmin()])
    )


def _truth(given: Given, x: np.ndarray) -> np.ndarray:
    return 3 + np.sin(given.curve / 10 * x) + 0.3 * x


def _noisy_curve(draw: Draw) -> Given:
    given = Given(curve=draw.whole(12, 22), x=np.arange(161) / 40, new_x=np.arange(1, 40, 2) / 10)
    given.y = (_truth(given, given.x) + draw.wholes(-100, 100, 161, 3).sum(axis=1) / 1000).round(3)
    return given


def _judge_fit(given: Given, answer: Any) -> None:
    found, truth = answers.array(answer, 20).clip(-1e6, 1e6), _truth(given, given.new_x)
    if (error := np.sqrt(np.mean((found - truth) ** 2))) > CLOSE_ENOUGH:
        if np.abs(Scaling.of(given.y[:, None]).undo(found) - truth).mean() < 0.7:
            raise Mistake("scaled_outputs")
        shown = answers.told_from(error, CLOSE_ENOUGH, 2)
        raise Mistake("poor_fit", _("The error is {error}.").format(error=shown))


_SLIPS = ["sign", "no_half", "no_momentum", "damped_momentum", "short_memory"]
QUESTIONS = [
    calculation("path", _a_bowl, _three_steps, _SLIPS, 0.002),
    function("rms_error"),
    function("scale_like"),
    function("stop_early"),
    calculation("largest_alpha", _a_line, _edge, ["mean_for_sum", "no_half", "no_bias"], 0.003),
    Question("zigzag", _knots, _judge_zigzag),
    Question("predictions", _noisy_curve, _judge_fit),
]
