"""The backward pass and the generalised delta rule. With `network.forward`, they serve every method.

Samples are rows. Any axes in front of the last two are carried along: one for each seed, or for each output.
"""

from collections.abc import Sequence

import numpy as np

from nnkit.activations import Activation
from nnkit.arrays import dot, sum_of_rows

Array = np.ndarray

LOSSES = ("squared", "cross_entropy")


def output_delta(miss: Array, o: Array, unit: Activation, loss: str) -> Array:
    """δ of the output units, from miss = y − o. Under cross-entropy the slope cancels."""
    return unit.times_slope(o, miss) if loss == "squared" else miss


def deltas(
    outputs: list[Array], weights: Sequence[Array], units: Sequence[Activation], last: Array
) -> list[Array]:
    """δ of every layer, from that of the last. outputs[0] is the input."""
    found = [last]
    for layer in range(len(units) - 1, 0, -1):
        blame = dot(found[0], weights[layer].mT)  # .mT is the transpose
        found.insert(0, units[layer - 1].times_slope(outputs[layer], blame))
    return found


def delta_rule(W: Array, b: Array, x: Array, delta: Array, alpha: float) -> tuple[Array, Array]:
    """Add α δ_j x_i to every weight w_ij of a layer, summed over the samples."""
    change = alpha * delta
    return W + dot(x.mT, change), b + sum_of_rows(change)
