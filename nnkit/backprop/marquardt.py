"""Levenberg-Marquardt: one update an epoch, by the change Δ that solves (JᵀJ + μI) Δ = Jᵀ(y − o).

J holds the slope of each output of each sample against each weight. A large μ makes a small, safe step.
"""

import numpy as np

from nnkit._models.model import Array, State
from nnkit._training.learner import squared
from nnkit.activations import Activation
from nnkit.backprop.backward import deltas
from nnkit.network import forward

FIRST_POWER, LEAST_POWER, LAST_POWER = -3, -20, 10  # of ten, for μ
FLAT = 1e-7  # a gradient below this share of the error leads nowhere


def epoch(state: State, X: Array, Y: Array, _alpha: float, units: list[Activation]) -> tuple[State, Array]:
    """Raise μ until the step lowers the error. The next epoch then starts from a tenth of that μ."""
    weights, biases, first_power = state
    functions = [unit.function for unit in units]
    outputs = forward(X, weights, biases, functions)
    J, misses = jacobian(outputs, weights, units), Y - outputs[-1]
    curvature, downhill, error = J.T @ J, J.T @ misses.T.ravel(), squared(misses)
    if np.linalg.norm(downhill) > FLAT * error:
        for power in range(first_power, LAST_POWER + 1):
            try:
                change = np.linalg.solve(curvature + 10.0**power * np.eye(len(downhill)), downhill)
            except np.linalg.LinAlgError:  # μ was too small to make up for weights that do nothing
                continue
            tried = moved(weights, biases, change)
            if squared(Y - forward(X, *tried, functions)[-1]) < error:
                return (*tried, max(power - 1, LEAST_POWER)), outputs[-1]
    return state, outputs[-1]  # no step helps, and the stop rules will see that nothing moves


def jacobian(outputs: list[Array], weights: list[Array], units: list[Activation]) -> Array:
    """∂o/∂w for each output and sample, from the deltas that a miss of 1 at that output would cause."""
    unit_misses = np.eye(outputs[-1].shape[1])[:, None]
    found, columns = deltas(outputs, weights, units, units[-1].times_slope(outputs[-1], unit_misses)), []
    for x, delta in zip(outputs, found, strict=False):
        columns += [
            x[:, :, None] * delta[:, :, None, :],
            np.broadcast_to(delta, (len(delta), len(x), delta.shape[2])),
        ]
    return np.hstack([block.reshape(outputs[-1].size, -1) for block in columns])


def moved(weights: list[Array], biases: list[Array], change: Array) -> tuple[list[Array], list[Array]]:
    """`change` is one long vector, which runs through the first layer's W and b, then the next layer's."""
    parts, first = [], 0
    for layer in zip(weights, biases, strict=True):
        for array in layer:
            parts.append(array + change[first : first + array.size].reshape(array.shape))
            first += array.size
    return parts[0::2], parts[1::2]
