import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nnkit import activations

FORMULAS = {
    "step": lambda v: int(v >= 0),
    "sign": lambda v: 1 if v >= 0 else -1,
    "ramp": lambda v: 0 if v <= -1 else 1 if v >= 1 else (1 + v) / 2,
    "sigmoid": lambda v: 1 / (1 + math.exp(-v)),
    "bipolar": lambda v: (1 - math.exp(-v)) / (1 + math.exp(-v)),
    "tanh": lambda v: 2 / (1 + math.exp(-2 * v)) - 1,
    "linear": lambda v: v,
}


@pytest.mark.parametrize("name", activations.BY_NAME)
@given(v=st.floats(-30, 30) | st.sampled_from([0.0, -0.0, -1, 1]))
def test_each_follows_its_formula(name, v):
    assert activations.named(name).function(v) == pytest.approx(FORMULAS[name](v), abs=1e-12)


@pytest.mark.parametrize("name", [name for name, unit in activations.BY_NAME.items() if unit.bounded])
def test_the_ends_are_reached_without_a_warning(name):
    unit = activations.named(name)
    assert unit.function([-1e300, 1e300]).tolist() == [unit.off, 1]


@pytest.mark.parametrize("name", [name for name, unit in activations.BY_NAME.items() if not unit.discrete])
def test_the_steepest_slope(name):
    unit, v = activations.named(name), np.linspace(-3, 3, 6001)
    assert np.gradient(unit.function(v), v).max() == pytest.approx(unit.steepest, rel=1e-5)


def test_the_sigmoids_slope_parameter():
    assert activations.sigmoid(0.5, slope=4) == pytest.approx(1 / (1 + math.exp(-2)))
