"""What `train` chooses when it is not told. `benchmarks/accuracy.py` measures these choices."""

import math
from itertools import pairwise

import numpy as np

from nnkit._input.problem import Problem
from nnkit.activations import named

BUDGET = 80_000  # small updates, or as much work: a second or two


def hidden(problem: Problem) -> list[int]:
    least = 20 if problem.classes is None else 10
    return [min(max(least, problem.X.shape[1] // 2, problem.outputs), 128)]


def activation(output: str) -> str:
    """With tanh, a small network on XOR often sticks; with sigmoids, curves are fitted more slowly."""
    return "sigmoid" if named(output).bounded else "tanh"


def output(problem: Problem, loss: str) -> str:
    if problem.classes is not None:
        return "softmax" if loss == "cross_entropy" and problem.outputs > 1 else "sigmoid"
    are_yes_or_no = problem.outputs > 1 and problem.reachable_by("step")
    return "sigmoid" if loss == "cross_entropy" or are_yes_or_no else "linear"


def weight_count(sizes: list[int]) -> int:
    return sum((inputs + 1) * units for inputs, units in pairwise(sizes))


def cost(rows: int, sizes: list[int], batch_size: int) -> float:
    """An estimate of an epoch's work, counted in updates of a tiny network."""
    weights = weight_count(sizes)
    updates = math.ceil(rows / batch_size)
    return updates * (1 + weights / 4000) + rows * (sum(sizes[1:]) / 1500 + weights / 100_000)


def alpha(
    inputs: np.ndarray, sizes: list[int], activations: list[str], loss: str, batch_size: int, momentum: float
) -> float:
    """About the inverse of the error's sharpest curvature, which grows with the batch, as E is a sum."""
    last = named(activations[-1])
    sharpness = last.steepest if loss == "cross_entropy" else last.steepest**2
    input_power = min(float(np.einsum("ij,ij->", inputs, inputs)) / len(inputs), 1e300)
    width = max(input_power + 1, *(size + 1 for size in sizes[1:-1]), 2)
    # Samples pull partly the same way. Bounded outputs forgive an overshoot; others must allow for more.
    pull = 2 + batch_size * (0.2 if last.bounded else 0.6)
    rate = min(
        [1 / (sharpness * width * pull), *(0.25 / named(name).steepest ** 2 for name in activations[:-1])]
    )
    return float(f"{rate * (1 - momentum):.2g}")
