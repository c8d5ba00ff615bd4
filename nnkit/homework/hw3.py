"""Homework 3: deriving back-propagation."""

from typing import Any

import numpy as np

from nnkit import backprop
from nnkit._text import _
from nnkit.activations import sigmoid
from nnkit.homework import answers
from nnkit.homework.draw import Draw
from nnkit.homework.hints import Mistake
from nnkit.homework.questions import Given, Question, calculation, function
from nnkit.network import Network

_HALVES = [-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2]


def _small_network(draw: Draw) -> Given:
    x, first, second, biases = (np.array(draw.some(_HALVES, count)) for count in (2, 4, 2, 3))
    layers = {"W1": first.reshape(2, 2) / 2, "b1": biases[:2] / 2, "w2": second, "b2": biases[2] / 2}
    return Given(x=x, y=draw.whole(0, 1), **layers)


def _trace(given: Given, mistake: str = "") -> backprop.check.Trace:
    model = Network(
        [given.W1.T if mistake == "transposed" else given.W1, given.w2],
        [0, 0] if mistake == "no_bias" else [given.b1, given.b2],
        ["sigmoid", "linear" if mistake == "no_activation" else "sigmoid"],
    )
    return backprop.trace(model, [given.x], [given.y])


def _forward(given: Given, mistake: str) -> list[float]:
    _x, (h,), ((o,),) = _trace(given, mistake).outputs
    return [*h, o, (given.y - o) ** 2 / (1 if mistake == "no_half" else 2)]


def _backward(given: Given, mistake: str) -> np.ndarray:
    (_x, (h,), ((o,),)), ((hidden,), ((last,),)) = _trace(given, mistake)
    outputs, slopes = np.array([o, *h]), np.array([o * (1 - o), *h * (1 - h)])
    v = np.log(outputs / (1 - outputs))
    # Each mistake multiplies the true deltas by a factor. That of the output's delta is passed back.
    factor = {
        "sign": np.array([-1, 1, 1]),
        "no_derivative": np.array([1, *1 / slopes[1:]]),
        "derivative_of_output": sigmoid(outputs) * (1 - sigmoid(outputs)) / slopes,
        "derivative_from_input": v * (1 - v) / slopes,
        "no_weights": np.array([1, *1 / given.w2]),
        "updated_weights": np.array([1, *1 + given.alpha * last * h / given.w2]),
    }.get(mistake, np.ones(3))
    return np.array([last, *hidden]) * factor * [1, factor[0], factor[0]]


def _first_delta(weights: Any, biases: Any) -> float:
    """|δ| of the first unit of a chain, as a share of the last one's, for the input 0.5 and the target 1."""
    found = backprop.trace(Network([[w] for w in weights], list(biases), "sigmoid"), [[0.5]], [1]).deltas
    return abs(found[0].item() / found[-1].item()) if found[-1].item() else 0


def _depth(given: Given, mistake: str) -> int:
    depth = 2
    while _first_delta([given.w] * depth, [0] * depth) >= given.share:
        depth += 1
    return depth - (mistake == "off_by_one")


def _judge_chain(given: Given, answer: Any) -> None:
    chain = answers.array(answer, given.units, 2)
    answers.keep_within(chain, given.largest)
    if (share := _first_delta(*chain.T)) < 1 - 1e-9:
        raise Mistake("vanishing", _("The ratio is {ratio}.").format(ratio=answers.told_from(share, 1)))


_SLIPS = [
    "sign",
    "no_derivative",
    "derivative_of_output",
    "derivative_from_input",
    "no_weights",
    "updated_weights",
]
QUESTIONS = [
    calculation(
        "forward", _small_network, _forward, ["no_bias", "transposed", "no_activation", "no_half"], 0.002
    ),
    calculation(
        "deltas",
        lambda draw: Given(**vars(_small_network(draw)), alpha=2),
        _backward,
        [*_SLIPS, "transposed"],
        0.0004,
    ),
    function("softplus_deltas"),
    function("batch_step", parts=["W1", "W2", "S"]),
    calculation(
        "depth",
        lambda draw: Given(w=draw.whole(5, 20) / 10, share=10.0 ** -draw.whole(5, 9)),
        _depth,
        ["off_by_one"],
    ),
    Question(
        "chain", lambda draw: Given(units=draw.whole(6, 10), largest=draw.whole(42, 48) / 10), _judge_chain
    ),
]
