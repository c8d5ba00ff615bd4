"""Homework 2: XOR, counting and regions."""

import itertools
from typing import Any

import numpy as np

from nnkit import counting, logic
from nnkit._text import _
from nnkit.homework import answers
from nnkit.homework.draw import Draw
from nnkit.homework.hints import Mistake
from nnkit.homework.questions import Given, Question, calculation, function
from nnkit.homework.wiring import fires, judge_layers

CUBE = logic.corners(3)


def _beyond_one_neuron(draw: Draw) -> Given | None:
    outputs = draw.wholes(0, 1, 8)
    is_parity = len(set((outputs + CUBE.sum(axis=1)) % 2)) == 1  # which needs x₁x₂x₃
    return None if is_parity or counting.are_separable([outputs])[0] else Given(corners=CUBE, outputs=outputs)


def _judge_certificate(given: Given, answer: Any) -> None:
    corners = answers.array(answer, 4, 3)
    if not np.isin(corners, (0, 1)).all():
        raise Mistake("outside_limits", _("A corner consists of 0s and 1s."))
    if given.outputs[corners.astype(int) @ [4, 2, 1]].tolist() != [1, 1, 0, 0]:
        raise Mistake("wrong_class")
    if (corners[:2].sum(axis=0) != corners[2:].sum(axis=0)).any():
        raise Mistake("no_common_point")


def _judge_lift(given: Given, answer: Any) -> None:
    lifted = np.column_stack([CUBE, CUBE[:, [0, 0, 1]] * CUBE[:, [1, 2, 2]]])
    unit = answers.array(answer, 7)
    if (fires(2 * lifted - 1, unit)[:, 0] == given.outputs).all() and (
        fires(lifted, unit)[:, 0] != given.outputs
    ).any():
        raise Mistake("scaled_weights")
    judge_layers([unit], lifted, given.outputs, shown=CUBE)


def _labellings(given: Given, mistake: str) -> float:
    points = given.points + (mistake == "points_not_less_one")
    weights = given.features + {"no_bias": 0, "one_term_more": 2}.get(mistake, 1)
    return counting.cover_count(points, weights) / (2 if mistake == "no_factor_two" else 1)


def _small_weights(draw: Draw) -> Given:
    return Given(
        n=4, weights=(-draw.whole(1, 3), draw.whole(2, 3)), biases=(-draw.whole(1, 5), draw.whole(1, 4))
    )


def _functions_reached(given: Given, mistake: str) -> int:
    spans = [given.weights] * given.n + [given.biases]
    units = np.array(
        list(itertools.product(*(range(low, high + (mistake != "range_end")) for low, high in spans)))
    )
    tables = fires(logic.corners(given.n), units * [*[1] * given.n, mistake != "no_bias"]).T
    return len(units) if mistake == "weights_not_functions" else len({table.tobytes() for table in tables})


def _turns(corners: np.ndarray, points: np.ndarray) -> np.ndarray:
    """For each point and side, twice the signed area of the triangle that they make."""
    sides, to_points = np.roll(corners, -1, axis=0) - corners, points[:, None] - corners
    return sides[:, 0] * to_points[..., 1] - sides[:, 1] * to_points[..., 0]


def _a_triangle(draw: Draw) -> Given | None:
    corners = draw.wholes(-4, 4, 3, 2)
    slanted = (np.roll(corners, -1, axis=0) != corners).all()
    return Given(corners=corners) if slanted and abs(_turns(corners, corners)[2, 0]) >= 16 else None


def _judge_triangle(given: Given, answer: Any) -> None:
    rows = answers.pair(answer)
    hidden, output = answers.array(rows[0], 3, 3), answers.array(rows[1], 4)
    answers.keep_within(hidden, 100, whole=True)
    grid = np.array(list(itertools.product(np.arange(-48, 49) / 8, repeat=2)))
    near = given.corners[:, None] + grid[::5] / 4096  # a side that is a little off shows at a corner
    X = np.vstack([grid, 20 * grid[::7], *near])
    turns = _turns(given.corners, X)
    inside, on = (turns >= 0).all(axis=1) | (turns <= 0).all(axis=1), fires(X, hidden)
    if (on.all(axis=1) == inside).all() and fires(np.vstack([1 - np.eye(3), np.ones(3)]), output).all():
        raise Mistake("threshold_for_bias" if output[-1] > 0 else "or_for_and")
    judge_layers([hidden, output], X, np.asarray(inside))


def _counts(draw: Draw) -> Given | None:
    counts = sorted(draw.some(range(7), draw.whole(2, 4)))
    changes = np.count_nonzero(np.diff(np.isin(range(7), counts)))
    return Given(counts=counts, most_units=int(changes)) if changes in (3, 4) else None


def _judge_counter(given: Given, answer: Any) -> None:
    rows = answers.pair(answer)
    if len(hidden := answers.array(rows[0], -1, 7)) > given.most_units:
        raise Mistake("outside_limits", _("The most rows allowed: {most}.").format(most=given.most_units))
    X = logic.corners(6)
    judge_layers([hidden, answers.array(rows[1], len(hidden) + 1)], X, np.isin(X.sum(axis=1), given.counts))


QUESTIONS = [
    Question("certificate", _beyond_one_neuron, _judge_certificate),
    Question("lifted_neuron", _beyond_one_neuron, _judge_lift),
    function("rises_and_falls"),
    calculation(
        "labellings",
        lambda draw: Given(points=draw.whole(8, 14), features=draw.whole(2, 4)),
        _labellings,
        ["no_bias", "no_factor_two", "one_term_more", "points_not_less_one"],
    ),
    calculation(
        "reached", _small_weights, _functions_reached, ["weights_not_functions", "range_end", "no_bias"]
    ),
    Question("triangle", _a_triangle, _judge_triangle),
    Question("counter", _counts, _judge_counter),
]
