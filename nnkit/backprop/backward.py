"""The backward pass. With `network.forward`, it serves every method.

Samples are rows. Any axes in front of the last two are carried along: one for each seed, or for each output.
"""

from collections.abc import Sequence

from nnkit._models.model import Array
from nnkit.activations import Activation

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
        blame = found[0] @ weights[layer].mT  # .mT is the transpose
        found.insert(0, units[layer - 1].times_slope(outputs[layer], blame))
    return found
