"""Starting weights."""

import numpy as np

from nnkit.activations import Activation
from nnkit.scaling import Scaling

Layer = tuple[np.ndarray, np.ndarray]

INITS = ("small", "nguyen_widrow")


def draw(
    init: str, inputs: np.ndarray, sizes: list[int], units: list[Activation], rng: np.random.Generator
) -> list[Layer]:
    layers = []
    spread, low, high = init == "nguyen_widrow", np.zeros(0), np.zeros(0)
    if spread:
        low, high = inputs.min(axis=0), inputs.max(axis=0)
    for fan_in, count, unit in zip(sizes, sizes[1:], units, strict=False):
        if spread and unit.bounded and not unit.joint:
            layers.append(nguyen_widrow(low, high, count, unit, rng))
        else:
            layers.append(small(fan_in, count, rng))
        low, high = np.full(count, unit.off), np.ones(count)
    return layers


def small(inputs: int, count: int, rng: np.random.Generator) -> Layer:
    """Within ±0.5, and less for many inputs, so that their sum does not saturate the units."""
    drawn = rng.uniform(-1, 1, (inputs + 1, count)) * min(0.5, np.sqrt(3 / inputs))
    return drawn[:-1], drawn[-1]


def nguyen_widrow(
    low: np.ndarray, high: np.ndarray, count: int, unit: Activation, rng: np.random.Generator
) -> Layer:
    """Random directions, with lengths and biases that spread the steep parts over the inputs' range."""
    length = 0.7 * count ** (1 / len(low))
    W = rng.uniform(-1, 1, (len(low), count))
    W *= length / np.linalg.norm(W, axis=0)
    b = length * np.linspace(-1, 1, count) * np.sign(W[0]) if count > 1 else np.zeros(1)
    steep_part = (1 - unit.off) / unit.steepest  # from −2 to 2 for tanh, and from −4 to 4 for the sigmoid
    return Scaling(low, high).absorbed(steep_part * W, steep_part * b)
