"""The functions that turn a unit's net input v into its output."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy  # loads scipy.special on first use
from numpy.typing import ArrayLike

from nnkit._input import options


def step(v: ArrayLike) -> np.ndarray:
    """1 from v = 0 upwards, 0 below."""
    return np.heaviside(v, 1.0)


def sign(v: ArrayLike) -> np.ndarray:
    """The step between −1 and 1."""
    return 2 * step(v) - 1


def ramp(v: ArrayLike) -> np.ndarray:
    """(1 + v) / 2 between v = −1 and v = 1, flat outside."""
    return np.minimum(np.maximum(np.add(1.0, v) / 2, 0.0), 1.0)


def sigmoid(v: ArrayLike, slope: float = 1) -> np.ndarray:
    """1 / (1 + exp(−slope·v)), from 0 to 1."""
    scaled: Any = v if slope == 1 else np.multiply(slope, v)
    if getattr(scaled, "size", 0) < 1000:
        return scipy.special.expit(scaled)
    with np.errstate(over="ignore"):  # three times as fast on large arrays
        return 1 / (1 + np.exp(-1.0 * scaled))


def bipolar(v: ArrayLike) -> np.ndarray:
    """tanh(v / 2): the sigmoid stretched to run from −1 to 1."""
    return np.tanh(np.divide(v, 2))


def tanh(v: ArrayLike) -> np.ndarray:
    """tanh(v), which MATLAB calls tansig."""
    return np.tanh(v)


def relu(v: ArrayLike) -> np.ndarray:
    """v where it is positive, 0 elsewhere."""
    return np.maximum(v, 0.0)


def softmax(v: ArrayLike) -> np.ndarray:
    """exp(v), divided by its sum over a layer, so that the layer's outputs add up to 1."""
    v = np.asarray(v)
    powers = np.exp(v - v.max(axis=-1, keepdims=True))
    return powers / (powers @ np.ones(v.shape[-1]))[..., None]


def linear(v: ArrayLike) -> np.ndarray:
    """v itself."""
    return np.asarray(v, dtype=float)


@dataclass(frozen=True)
class Activation:
    """An activation function, and what a trainer needs to know of it."""

    function: Callable[[ArrayLike], np.ndarray]
    off: float  # the target for "not this class"; the target for "this class" is always 1
    steepest: float  # the largest slope, which limits the learning rate
    # F′(v) times a signal, worked out from the output o = F(v). The arguments are (o, signal).
    times_slope: Callable[[np.ndarray, np.ndarray], np.ndarray]
    span: tuple[float, float] = (0, 1)  # of the outputs
    joint: bool = False  # whether each output depends on the whole layer

    @property
    def bounded(self) -> bool:
        return self.span[1] < np.inf

    @property
    def discrete(self) -> bool:
        return self.steepest == np.inf

    @property
    def middle(self) -> float:
        """The output from which a unit counts as on."""
        return (self.off + 1) / 2

    def is_yes_or_no(self, targets: np.ndarray) -> bool:
        return targets.dtype.kind != "U" and bool(np.isin(targets, (self.off, 1)).all())

    def __reduce__(self) -> tuple[Any, ...]:
        return named, (self.function.__name__,)  # pickle cannot save a lambda

    def reaches(self, targets: np.ndarray) -> np.ndarray:
        """For each target, whether the output can equal it or come as close as one likes."""
        if self.discrete:
            return (targets == self.off) | (targets == 1)
        return (self.span[0] <= targets) & (targets <= self.span[1])


def _softmax_times_slope(o: np.ndarray, signal: np.ndarray) -> np.ndarray:
    return o * (signal - (o * signal).sum(axis=-1, keepdims=True))


_ONE = np.array(1.0)  # NumPy would convert a plain 1 at every call

BY_NAME = {
    "step": Activation(step, 0, np.inf, lambda o, signal: 0 * signal),
    "sign": Activation(sign, -1, np.inf, lambda o, signal: 0 * signal, span=(-1, 1)),
    "ramp": Activation(ramp, 0, 1 / 2, lambda o, signal: ((o > 0) & (o < 1)) * signal / 2),
    "sigmoid": Activation(sigmoid, 0, 1 / 4, lambda o, signal: o * (_ONE - o) * signal),
    "bipolar": Activation(bipolar, -1, 1 / 2, lambda o, signal: (_ONE - o * o) * signal / 2, span=(-1, 1)),
    "tanh": Activation(tanh, -1, 1, lambda o, signal: (_ONE - o * o) * signal, span=(-1, 1)),
    "relu": Activation(relu, 0, 1, lambda o, signal: (o > 0) * signal, span=(0, np.inf)),
    "softmax": Activation(softmax, 0, 1 / 4, _softmax_times_slope, joint=True),
    "linear": Activation(linear, 0, 1, lambda o, signal: signal, span=(-np.inf, np.inf)),
}


def named(name: str) -> Activation:
    return BY_NAME[options.one_of("activation", name, BY_NAME)]
