"""The functions that turn a unit's net input v into its output."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import scipy  # loads scipy.special on first use
from numpy.typing import ArrayLike

from nnkit import options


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
    return np.asarray(scipy.special.expit(v if slope == 1 else np.multiply(slope, v)))  # type: ignore[arg-type]


def bipolar(v: ArrayLike) -> np.ndarray:
    """tanh(v / 2): the sigmoid stretched to run from −1 to 1."""
    return np.tanh(np.divide(v, 2))


def tanh(v: ArrayLike) -> np.ndarray:
    """tanh(v), which MATLAB calls tansig."""
    return np.tanh(v)


def linear(v: ArrayLike) -> np.ndarray:
    """v itself."""
    return np.asarray(v, dtype=float)


@dataclass(frozen=True)
class Activation:
    """An activation function, and what a trainer needs to know of it."""

    function: Callable[[ArrayLike], np.ndarray]
    off: float  # the target for "not this class"; the target for "this class" is always 1
    steepest: float  # the largest slope, which limits the learning rate
    bounded: bool = True

    @property
    def discrete(self) -> bool:
        return self.steepest == np.inf

    @property
    def middle(self) -> float:
        """The output from which a unit counts as on."""
        return (self.off + 1) / 2

    def reaches(self, targets: np.ndarray) -> np.ndarray:
        """For each target, whether the output can equal it or come as close as one likes."""
        if self.discrete:
            return (targets == self.off) | (targets == 1)
        return ((self.off <= targets) & (targets <= 1)) | (not self.bounded)


BY_NAME = {
    "step": Activation(step, off=0, steepest=np.inf),
    "sign": Activation(sign, off=-1, steepest=np.inf),
    "ramp": Activation(ramp, off=0, steepest=1 / 2),
    "sigmoid": Activation(sigmoid, off=0, steepest=1 / 4),
    "bipolar": Activation(bipolar, off=-1, steepest=1 / 2),
    "tanh": Activation(tanh, off=-1, steepest=1),
    "linear": Activation(linear, off=0, steepest=1, bounded=False),
}


def named(name: str) -> Activation:
    return BY_NAME[options.one_of("activation", name, BY_NAME)]
