"""The perceptron: one layer of units, corrected one sample at a time."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from nnkit import activations, options, rules
from nnkit.learner import Learner, Rows
from nnkit.mistakes import MistakeSearch
from nnkit.model import Model, checked_layer
from nnkit.problem import pose
from nnkit.run import Run, run_epochs
from nnkit.stopping import MEASURES, Limits, State
from nnkit.text import _, quoted

Array = np.ndarray


def discrete_rule(W: Array, b: Array, x: Array, y: Array, o: Array, alpha: float) -> tuple[Array, Array]:
    """Add the sample to each unit that should have fired; subtract it from each that should not."""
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
    """Add α (y_j − o_j) x_i to every weight w_ij. The bias is a weight whose input is 1."""
    change = alpha * (y - o)
    return W + x[:, None] * change, b + change


@dataclass(frozen=True, eq=False, repr=False)
class Perceptron(Model):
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
        if self.scaling is None:
            return self
        weights = self.weights / self.scaling.radius[:, None]
        return replace(self, weights=weights, bias=self.bias - self.scaling.centre @ weights, scaling=None)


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
    scale       map each column of X to [−1, 1] first
    start       continue from this Perceptron, with its activation, scaling and classes
    task        "classify" or "fit", where y could be either
    rule        your own update, with the arguments and results of `continuous_rule`
    """
    if not isinstance(start, Perceptron | None):
        raise ValueError(
            _("start is {value}. Give a Perceptron, such as run.model.").format(value=quoted(start))
        )
    limits, seed = Limits.checked(epsilon, max_epochs), options.whole("seed", seed, least=0)
    if start is not None and activation is not None:
        start = replace(start, activation=activation)
    problem = pose(X, y, scale=scale, task=task, start=start)
    if start is None:
        if activation is None:
            activation = (
                "linear" if task == "fit" else next(filter(problem.reachable_by, ["step", "sign", "linear"]))
            )
        drawn = np.random.default_rng(seed).uniform(-0.5, 0.5, (problem.X.shape[1] + 1, problem.outputs))
        start = Perceptron(drawn[:-1], drawn[-1], activation)
    inputs = problem.inputs()
    learner = _Learner(
        inputs=inputs,
        targets=problem.targets(start.activation),
        start=(start.weights, start.bias),
        alpha=_steady_rate(inputs, start.output_unit) if alpha is None else options.positive("alpha", alpha),
        measure=MEASURES[options.one_of("measure", measure, MEASURES)],
        shuffle=options.flag("shuffle", shuffle),
        seed=seed,
        template=replace(start, scaling=problem.scaling, classes=problem.classes),
        rule=continuous_rule if rule is None else rules.guarded(rule, continuous_rule, returns=2),
    )
    return run_epochs(learner, problem, limits)


def _steady_rate(inputs: Array, unit: activations.Activation) -> float:
    """An α at which no update overshoots its sample's target. Linear units need less, to average out noise."""
    if unit.discrete:
        return 1.0
    longest = float(np.einsum("ij,ij->i", inputs, inputs).max()) + 1
    return (1 if unit.bounded else min(1, 10 / len(inputs))) / (unit.steepest * min(longest, 1e300))


@dataclass(frozen=True, eq=False, kw_only=True)
class _Learner(Learner[Perceptron]):
    template: Perceptron
    rule: rules.Rule

    def sweep(self, state: State, rows: Rows) -> tuple[State, float]:
        W, b = state
        X, Y = self.inputs[rows], self.targets[rows]
        F, rule, alpha = self._unit.function, self.rule, self.alpha
        outputs = Y.copy()
        # The built-in rule changes nothing when step units are right, so those samples can be passed over.
        search = MistakeSearch(X, Y, state, alpha, self._reach.max()) if self._skips and len(X) > 8 else None
        row = search.next(W, b, 0) if search else 0
        while row < len(X):
            x = X[row]
            outputs[row] = o = F(x.dot(W) + b)
            W, b = rule(W, b, x, Y[row], o, alpha)
            row = search.next(W, b, row + 1) if search else row + 1
        return (W, b), self.measure(Y - outputs)

    def output(self, state: State, inputs: Array) -> Array:
        return self._unit.function(inputs.dot(state[0]) + state[1])

    def model(self, state: State) -> Perceptron:
        return replace(self.template, weights=state[0], bias=state[1])

    @property
    def discrete(self) -> bool:
        return self._unit.discrete

    def fingerprint(self, state: State) -> bytes:
        """Counted in updates and rounded, since w + 0.1 − 0.1 need not be w again."""
        moved = (np.concatenate(state, axis=None) - np.concatenate(self.start, axis=None)) / self.alpha
        return (np.rint(moved.reshape(len(self._reach), -1) / self._reach * 1e12) + 0.0).tobytes()

    @cached_property
    def _unit(self) -> activations.Activation:
        return self.template.output_unit

    @cached_property
    def _skips(self) -> bool:
        return self.discrete and self.rule is continuous_rule

    @cached_property
    def _reach(self) -> Array:
        """The size of the largest input to each row of weights, and to the bias, as a column."""
        largest = np.abs(self.inputs).max(axis=0)
        return np.append(np.where(largest > 0, largest, 1), 1)[:, None]
