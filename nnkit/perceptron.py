"""The perceptron: one layer of units, corrected one sample at a time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from nnkit import activations, options, rules
from nnkit.learner import Learner, Rows
from nnkit.model import Layered, checked_layer
from nnkit.problem import pose
from nnkit.run import Run, run_epochs
from nnkit.step_units import StepUnits, every_row
from nnkit.stopping import MEASURES, Limits, State

Array = np.ndarray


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


@dataclass(frozen=True, eq=False, repr=False)
class Perceptron(Layered):
    """Computes F(XW + b). `weights` is inputs x outputs; a flat list makes a single unit."""

    weights: Array
    bias: Array
    activation: str = "step"

    if TYPE_CHECKING:

        def __init__(
            self, weights: ArrayLike, bias: ArrayLike, activation: str = "step", **shared: Any
        ) -> None: ...

    def __post_init__(self) -> None:
        weights, bias = checked_layer(self.weights, self.bias, ("weights", "bias"))
        object.__setattr__(self, "weights", weights)
        object.__setattr__(self, "bias", bias)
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

    def unscaled(self) -> "Perceptron":
        """The same perceptron, with weights that apply to the data in its own units."""
        weights, bias, targets = self.weights, self.bias, self.target_scaling
        if self.scaling is not None:
            weights, bias = self.scaling.absorbed(weights, bias)
        if targets is not None and self.activation == "linear":
            weights, bias, targets = weights * targets.half_range, targets.undo(bias), None
        return replace(self, weights=weights, bias=bias, scaling=None, target_scaling=targets)


@options.known_keywords
def train(
    X: ArrayLike,
    y: ArrayLike,
    *,
    activation: str | None = None,
    alpha: float | None = None,
    epsilon: float | None = 0.01,
    max_epochs: int | None = 1000,
    measure: str = "squared",
    seed: int = 0,
    shuffle: bool = False,
    scale: bool = True,
    start: Perceptron | None = None,
    task: str | None = None,
    rule: rules.Rule | None = None,
) -> Run[Perceptron]:
    """Train a perceptron on the rows of X, with one label or target in y for each.

    activation  "step" for classes and "linear" for numbers to fit, unless you name another
    alpha       the learning rate: 1 for step units, otherwise chosen from the size of the inputs
    epsilon     stop once an epoch's error is below this; None runs all of max_epochs
    max_epochs  stop after so many passes; None leaves it to epsilon, up to 100,000
    measure     how misses add up to an error: "squared", "absolute" or "euclidean"
    seed        decides the starting weights, within ±0.5, and the shuffling
    shuffle     take the samples in a new order in each epoch
    scale       map each column of X to [−1, 1] first, and numbers for a linear unit to fit
    start       continue from this Perceptron, with its activation, scaling and classes
    task        "classify" or "fit", where y could be either
    rule        your own update, with the arguments and results of `continuous_rule`
    """
    limits, seed = Limits.checked(epsilon, max_epochs), options.whole("seed", seed, least=0)
    if start is not None:
        options.instance("start", start, Perceptron, "run.model")
        start = replace(start, activation=activation or start.activation)
    problem = pose(X, y, scale=scale, task=task, start=start)
    if start is None:
        if activation is None:
            activation = (
                "linear" if task == "fit" else next(filter(problem.reachable_by, ["step", "sign", "linear"]))
            )
        if scale and activation == "linear":
            problem = problem.with_scaled_targets()  # or ε would pass any fit of small numbers
        drawn = np.random.default_rng(seed).uniform(-0.5, 0.5, (problem.X.shape[1] + 1, problem.outputs))
        start = Perceptron(drawn[:-1], drawn[-1], activation)
    inputs, state, unit = problem.inputs(), (start.weights, start.bias), start.output_unit
    alpha = _steady_rate(inputs, unit) if alpha is None else options.positive("alpha", alpha)
    targets = problem.targets(start.activation)
    step_units = StepUnits(inputs, targets, state, alpha) if unit.discrete else None
    learner = _Learner(
        inputs=inputs,
        targets=targets,
        start=state,
        alpha=alpha,
        effort=1 + len(inputs) / (50 if step_units else 4),
        measure=MEASURES[options.one_of("measure", measure, MEASURES)],
        shuffle=options.flag("shuffle", shuffle),
        seed=seed,
        fingerprint=step_units.fingerprint if step_units else None,
        template=problem.dress(start),
        F=unit.function,
        opposite=[np.ones(1), np.full(1, float(unit.off))],
        rule=continuous_rule if rule is None else rules.guarded(rule, continuous_rule, returns=2),
        shortcut=step_units if rule is None else None,  # a student's rule may change weights that were right
    )
    return run_epochs(learner, problem, limits)


def _steady_rate(inputs: Array, unit: activations.Activation) -> float:
    """An α at which no update overshoots its target. Linear units need less, to average out noise."""
    if unit.discrete:
        return 1.0
    longest = float(np.einsum("ij,ij->i", inputs, inputs).max()) + 1
    return (1 if unit.bounded else min(1, 10 / len(inputs))) / (unit.steepest * min(longest, 1e300))


@dataclass(frozen=True, eq=False, kw_only=True)
class _Learner(Learner[Perceptron]):
    template: Perceptron
    F: Callable[[Array], Array]
    opposite: list[Array]  # a lone step unit's wrong output, for the targets off and on
    rule: rules.Rule
    shortcut: StepUnits | None

    def sweep(self, state: State, rows: Rows) -> tuple[State, float]:
        if self.shortcut and state is self.shortcut.flawless:
            return state, 0.0
        (W, b), X, Y = state, self.inputs[rows], self.targets[rows]
        next_row = self.shortcut.mistake_finder(X, rows, state) if self.shortcut else every_row
        alpha, rule = np.array(self.alpha), self.rule  # NumPy would convert a plain number at every call
        visited, outputs, (row, surely_wrong) = [], [], next_row(W, b, 0)
        while row < len(X):
            x, y = X[row], Y[row]
            o = self.opposite[y.item() == 1] if surely_wrong else self.F(x.dot(W) + b)
            W, b = rule(W, b, x, y, o, alpha)
            visited.append(row)
            outputs.append(o)
            row, surely_wrong = next_row(W, b, row + 1)
        state, error = (W, b), self.measure(Y.take(visited, axis=0) - outputs) if visited else 0.0
        if self.shortcut and not error and len(X) == len(self.inputs):
            self.shortcut.flawless = state
        return state, error

    def output(self, state: State, inputs: Array) -> Array:
        return self.F(inputs.dot(state[0]) + state[1])

    def model(self, state: State) -> Perceptron:
        return replace(self.template, weights=state[0], bias=state[1])
