"""Two ways to use the deltas: steepest descent, and Levenberg-Marquardt."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nnkit.activations import Activation, named
from nnkit.backprop.rule import deltas, output_delta
from nnkit.learner import Learner, Rows
from nnkit.network import Network, forward
from nnkit.rules import Rule
from nnkit.stopping import State


def state_of(model: Network) -> State:
    """(W1, b1, W2, b2, ...), with each b as a table of one row."""
    return tuple(part for W, b in zip(model.weights, model.biases, strict=True) for part in (W, b[None]))


@dataclass(frozen=True, eq=False, kw_only=True)
class NetworkLearner(Learner[Network]):
    """Its state begins as `state_of` gives it. A method may keep more after that."""

    template: Network

    @cached_property
    def units(self) -> list[Activation]:
        return list(map(named, self.template.activations))

    @cached_property
    def functions(self) -> list[Callable]:
        return [unit.function for unit in self.units]

    def layers(self, state: State) -> tuple[list[np.ndarray], list[np.ndarray]]:
        end = 2 * len(self.units)
        return list(state[0:end:2]), list(state[1:end:2])

    def output(self, state: State, inputs: np.ndarray) -> np.ndarray:
        return forward(inputs, *self.layers(state), self.functions)[-1]

    def model(self, state: State) -> Network:
        weights, biases = self.layers(state)
        return replace(self.template, weights=tuple(weights), biases=tuple(biases))


@dataclass(frozen=True, eq=False, kw_only=True)
class Descent(NetworkLearner):
    """With momentum, the second half of the state is the first half as it was one update earlier."""

    loss: str
    momentum: float
    rule: Rule

    def sweep(self, state: State, rows: Rows) -> tuple[State, float]:
        X, Y, size = self.inputs[rows], self.targets[rows], self.batch_size
        if size >= X.shape[-2]:
            state, miss = self.update(state, X, Y)
            return state, self.measure(miss)
        misses = []
        for first in range(0, X.shape[-2], size):
            state, miss = self.update(state, X[..., first : first + size, :], Y[..., first : first + size, :])
            misses.append(miss)
        return state, self.measure(np.concatenate(misses, axis=-2))

    def update(self, state: State, x: np.ndarray, y: np.ndarray) -> tuple[State, np.ndarray]:
        """One batch. Returns the new state, and y − o from before the update."""
        weights, biases, units = state[::2], state[1::2], self.units
        outputs = forward(x, weights, biases, self.functions)
        miss = y - outputs[-1]
        found = deltas(outputs, weights, units, output_delta(miss, outputs[-1], units[-1], self.loss))
        new: State = ()
        for layer, delta in enumerate(found):
            new += self.rule(weights[layer], biases[layer], outputs[layer], delta, self._rate)
        if self.momentum:
            now, earlier = state[: len(new)], state[len(new) :]
            new = tuple(w + self.momentum * (a - b) for w, a, b in zip(new, now, earlier, strict=True)) + now
        return new, miss

    @cached_property
    def _rate(self) -> np.ndarray:
        return np.array(self.alpha)  # NumPy would convert a plain float at every update


@dataclass(frozen=True, eq=False, kw_only=True)
class Marquardt(NetworkLearner):
    """One update an epoch, solving (JᵀJ + μI) Δ = Jᵀe. The state ends with the power of ten that μ is."""

    FIRST_POWER, LEAST_POWER, LAST_POWER = -3, -20, 10
    FLAT = 1e-7  # a gradient below this share of the error leads nowhere

    def sweep(self, state: State, rows: Rows) -> tuple[State, float]:
        weights, biases = self.layers(state)
        outputs = forward(self.inputs, weights, biases, self.functions)
        misses = self.targets - outputs[-1]
        J, error = self._jacobian(outputs, weights), self.measure(misses)
        curvature, downhill = J.T @ J, J.T @ misses.T.ravel()
        if np.linalg.norm(downhill) > self.FLAT * error:
            for power in range(int(state[-1].item()), self.LAST_POWER + 1):
                try:
                    change = np.linalg.solve(curvature + 10.0**power * np.eye(len(downhill)), downhill)
                except np.linalg.LinAlgError:  # μ was too small to make up for weights that do nothing
                    continue
                tried = moved(state[:-1], change)
                if self.frozen_error(tried) < error:
                    return (*tried, np.array([max(power - 1.0, self.LEAST_POWER)])), error
        return state, error  # no step helps, and the stop rules will see that nothing moves

    def _jacobian(self, outputs: list[np.ndarray], weights: list[np.ndarray]) -> np.ndarray:
        """∂o/∂w for each output and sample, from the deltas that a miss of 1 at that output would cause."""
        unit_misses = np.eye(outputs[-1].shape[1])[:, None]
        found = deltas(outputs, weights, self.units, self.units[-1].times_slope(outputs[-1], unit_misses))
        columns = []
        for x, delta in zip(outputs, found, strict=False):
            columns += [
                x[:, :, None] * delta[:, :, None, :],
                np.broadcast_to(delta, (len(delta), len(x), delta.shape[2])),
            ]
        return np.hstack([block.reshape(outputs[-1].size, -1) for block in columns])


def moved(state: State, change: np.ndarray) -> State:
    """The state plus one long vector that has an entry for each of its numbers."""
    parts, first = [], 0
    for array in state:
        parts.append(array + change[first : first + array.size].reshape(array.shape))
        first += array.size
    return tuple(parts)
