"""Homework 1: the neuron and the perceptron."""

from typing import Any

import numpy as np

from nnkit import logic, perceptron, separability
from nnkit._text import _
from nnkit.homework import answers
from nnkit.homework.draw import Draw
from nnkit.homework.hints import Mistake
from nnkit.homework.questions import Given, Question, calculation, function
from nnkit.homework.wiring import judge_layers
from nnkit.perceptron import Perceptron

Array = np.ndarray


def _a_gate(draw: Draw) -> Given | None:
    weights = [size * draw.pick([-1, 1]) for size in draw.some([1, 1, 2], 3)]
    outputs = Perceptron(weights, draw.whole(-3, 2) + 0.5).predict(logic.corners(3))
    return Given(corners=logic.corners(3), outputs=outputs) if 3 <= outputs.sum() <= 5 else None


def _judge_gate(given: Given, answer: Any) -> None:
    judge_layers([answers.array(answer, 4)], given.corners, given.outputs)


def _four_samples(draw: Draw) -> Given:
    places = [(across, up) for across in range(-3, 4) for up in range(-3, 4) if across or up]
    start = {"w": draw.wholes(-2, 2, 2), "b": draw.whole(-2, 2), "alpha": 2}
    return Given(**start, X=np.array(draw.some(places, 4)), y=np.array(draw.some([0, 0, 1, 1], 4)))


def _epoch(given: Given, mistake: str) -> Array:
    def rule(W: Array, b: Array, x: Array, y: Array, o: Array, alpha: float) -> tuple[Array, Array]:
        seen = {"step_at_zero": x @ W + b > 0, "no_bias": x @ W >= 0, "updates_when_right": 1 - y}
        rate = {"sign": -alpha, "no_alpha": 1, "mixed_labels": 2 * alpha}.get(mistake, alpha)
        new_W, new_b = perceptron.continuous_rule(W, b, x, y, seen.get(mistake, o), rate)
        return new_W, b + (new_b - b) * {"bias_not_updated": 0, "bias_per_feature": 2}.get(mistake, 1)

    start = Perceptron(given.w, given.b)
    run = perceptron.train(given.X, given.y, start=start, alpha=given.alpha, max_epochs=1, rule=rule)
    return np.array([[*step.after.weights.ravel(), *step.after.bias] for step in run.steps])


def _judge_slow(given: Given, answer: Any) -> None:
    rows = answers.array(answer, -1, 3)
    X, y = rows[:, :2], rows[:, 2]
    if set(y) != {0, 1}:
        raise Mistake("outside_limits", _("The labels must be 0 and 1, and both must occur."))
    if len(rows) > 4:
        raise Mistake("outside_limits", _("The most rows allowed: {most}.").format(most=4))
    answers.keep_within(X, given.reach, whole=True)
    if not separability.certify(X, y):
        raise Mistake("not_separable")
    run = perceptron.train(X, y, start=Perceptron([0, 0], 0), max_epochs=given.corrections)
    if (count := int(run.errors.sum())) < given.corrections:
        raise Mistake("too_easy", _("Corrections made: {count}.").format(count=count))


def _three_rates(draw: Draw) -> Given:
    return Given(
        y=logic.truth_table(draw.pick([2, 3, 5, 8, 9, 12, 14, 15])),
        w=draw.wholes(-5, 5, 2) / 10,
        b=draw.whole(-5, 5) / 10,
        epsilon=draw.pick([0.015, 0.02, 0.025]),
        alphas=[draw.pick([0.03, 0.04]), draw.pick([0.3, 0.4, 0.5]), draw.pick([2, 3, 4])],
    )


def _epochs_needed(given: Given, mistake: str) -> list[int]:
    settings: dict[str, Any] = {
        "start": Perceptron(given.w, given.b, "sigmoid"),
        "epsilon": 0.01 if mistake == "default_epsilon" else given.epsilon,
        "max_epochs": 1000 if mistake == "hit_the_cap" else None,
    }
    return [
        perceptron.train(logic.corners(2), given.y, alpha=alpha, **settings).epochs for alpha in given.alphas
    ]


_SLIPS = ["sign", "no_alpha", "mixed_labels", "no_bias", "bias_not_updated", "bias_per_feature"]
QUESTIONS = [
    Question("neuron", _a_gate, _judge_gate),
    calculation("trace", _four_samples, _epoch, ["step_at_zero", *_SLIPS, "updates_when_right"]),
    function("margin_update", parts=["w", "b"]),
    function("into_pocket"),
    calculation("epochs", _three_rates, _epochs_needed, ["default_epsilon", "hit_the_cap"], tolerance=1),
    Question(
        "slow_points",
        lambda draw: Given(reach=draw.whole(6, 9), corrections=draw.whole(60, 120)),
        _judge_slow,
    ),
]
