"""The perceptron: one layer of units, corrected one sample at a time.

W has a row for each input and a column for each unit, and b has a bias for each unit.
For one sample, x holds the inputs, y the targets and o the outputs.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnkit import activations
from nnkit._input import options
from nnkit._input.own_rule import Rule, guarded
from nnkit._input.problem import Problem, read_problem
from nnkit._models.model import Array, Given, Layered, State, checked_layer
from nnkit._training import step_units
from nnkit._training.learner import MEASURES, Learner
from nnkit._training.run import Run, run_epochs
from nnkit._training.stopping import stop_rule

__all__ = ["Perceptron", "continuous_rule", "discrete_rule", "train"]


def discrete_rule(W: Array, b: Array, x: Array, y: Array, o: Array, alpha: float) -> tuple[Array, Array]:
    """Add x where the output was too low; subtract it where it was too high."""
    W, b = W.copy(), b.copy()
    for j in range(len(b)):
        if o[j] < y[j]:
            W[:, j] += alpha * x
            b[j] += alpha
        elif o[j] > y[j]:
            W[:, j] -= alpha * x
            b[j] -= alpha
    return W, b


def continuous_rule(W: Array, b: Array, x: Array, y: Array, o: Array, alpha: float) -> tuple[Array, Array]:
    """Add α (y_j − o_j) x_i to every weight w_ij."""
    change = alpha * (y - o)
    return W + x[:, None] * change, b + change


def epoch(state: State, X: Array, Y: Array, alpha: float, F: Callable, rule: Rule) -> tuple[State, list]:
    """Show each sample once. Returns the new weights, and each sample's outputs from before its update."""
    W, b = state  # all that training changes
    outputs = []
    for x, y in zip(X, Y, strict=True):
        o = F(x @ W + b)
        W, b = rule(W, b, x, y, o, alpha)  # continuous_rule, unless you gave your own
        outputs.append(o)
    return (W, b), outputs


@options.known_keywords
def train(
    X: ArrayLike,
    y: ArrayLike,
    *,
    activation: str | None = None,
    alpha: float | None = None,
    epsilon: float | str | None = "auto",
    max_epochs: int | None = 1000,
    measure: str = "squared",
    seed: int = 0,
    shuffle: bool = False,
    scale: bool = True,
    start: Perceptron | None = None,
    task: str | None = None,
    rule: Rule | None = None,
) -> Run[Perceptron]:
    """Train a perceptron on the rows of X, with one label or target in y for each.

    activation  "step" for classes and "linear" for numbers to fit, unless you name another
    alpha       the learning rate: 1 for step units, otherwise chosen from the size of the inputs
    epsilon     stop once an epoch's error is below this; None runs all of max_epochs.
                "auto" is 0.01, and a fit of numbers must also be near for most rows
    max_epochs  stop after so many passes; None leaves it to epsilon, up to 100,000
    measure     how the misses y − o add up to an error: "squared", "absolute" or "euclidean"
    seed        decides the starting weights, within ±0.5, and the shuffling
    shuffle     take the samples in a new order in each epoch
    scale       map each column of X to [−1, 1] first, and numbers for a linear unit to fit
    start       continue from this Perceptron, with its activation, scaling and classes
    task        "classify" or "fit", where y could be either
    rule        your own update, in place of `continuous_rule`
    """
    if start := options.start(start, Perceptron):
        start = replace(start, activation=activation or start.activation)
    problem = read_problem(X, y, scale=scale, task=task, start=start)
    if start is None:
        problem, start = _random_start(problem, activation or ("linear" if task == "fit" else None), seed)
    inputs, unit = problem.inputs(), start.output_unit
    rule = guarded(rule, continuous_rule) or continuous_rule  # yours, with checks around it, or ours
    learner = Learner(
        epoch=partial(epoch, F=unit.function, rule=rule),
        data=(inputs, problem.targets(start.activation)),
        start=(start.weights, start.bias),
        alpha=_steady_rate(inputs, unit) if alpha is None else alpha,
        measure=MEASURES[options.one_of("measure", measure, MEASURES)],
        shuffle=shuffle,
        seed=seed,
        problem=problem,
        model=start,
        cost=1 + len(inputs) / (50 if unit.discrete else 4),  # how long an epoch takes, for the progress bar
    )
    if unit.discrete:  # the same epoch, but passing quickly over the samples that are right already
        learner = step_units.with_shortcuts(learner, unit, continuous_rule)
    return run_epochs(learner, stop_rule(epsilon, max_epochs))


def _random_start(problem: Problem, activation: str | None, seed: int) -> tuple[Problem, Perceptron]:
    if activation is None:
        activation = next(filter(problem.reachable_by, ["step", "sign", "linear"]))
    if activation == "linear":
        problem = problem.with_scaled_targets()  # or ε would pass any fit of small numbers
    drawn = options.generator(seed).uniform(-0.5, 0.5, (problem.X.shape[1] + 1, problem.outputs))
    return problem, Perceptron(drawn[:-1], drawn[-1], activation)


def _steady_rate(inputs: Array, unit: activations.Activation) -> float:
    """An α at which no update overshoots its target. Linear units need less, to average out noise."""
    if unit.discrete:
        return 1.0
    longest_squared = float(np.einsum("ij,ij->i", inputs, inputs).max()) + 1
    return (1 if unit.bounded else min(1, 10 / len(inputs))) / (unit.steepest * min(longest_squared, 1e300))


@dataclass(frozen=True, eq=False, repr=False)
class Perceptron(Layered):
    """Computes F(XW + b). `weights` is inputs x outputs; a flat list makes a single unit."""

    weights: Given
    bias: Given
    activation: str = "step"

    def __post_init__(self) -> None:
        weights, bias = checked_layer(self.weights, self.bias, ("weights", "bias"))
        vars(self).update(weights=weights, bias=bias)  # a frozen dataclass refuses plain assignment
        activations.named(self.activation)
        super().__post_init__()

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.weights.shape

    @property
    def output_unit(self) -> activations.Activation:
        return activations.named(self.activation)

    def _net(self, inputs: Array) -> Array:
        return inputs @ self.weights + self.bias

    def _outputs_at(self, state: State, inputs: Array) -> Array:
        return self.output_unit.function(inputs @ state[0] + state[1])

    def _with_state(self, state: State, fields: dict[str, Any]) -> Perceptron:
        return Perceptron(state[0], state[1], self.activation, **fields)

    def unscaled(self) -> Perceptron:
        """The same perceptron, with weights that apply to the data in its own units."""
        weights, bias, targets = self.weights, self.bias, self.target_scaling
        if self.scaling is not None:
            weights, bias = self.scaling.absorbed(weights, bias)
        if targets is not None and self.activation == "linear":
            weights, bias, targets = weights * targets.half_range, targets.undo(bias), None
        return replace(self, weights=weights, bias=bias, scaling=None, target_scaling=targets)
