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
    "relu": lambda v: max(v, 0),
    "linear": lambda v: v,
}


@pytest.mark.parametrize("name", FORMULAS)
@given(v=st.floats(-30, 30) | st.sampled_from([0.0, -0.0, -1, 1]))
def test_each_follows_its_formula(name, v):
    assert activations.named(name).function(v) == pytest.approx(FORMULAS[name](v), abs=1e-12)


@pytest.mark.parametrize("name", [name for name in FORMULAS if activations.named(name).bounded])
def test_the_ends_are_reached_without_a_warning(name):
    unit = activations.named(name)
    assert unit.function([-1e300, 1e300]).tolist() == [unit.off, 1]


@pytest.mark.parametrize("name", [name for name in FORMULAS if not activations.named(name).discrete])
def test_the_steepest_slope(name):
    unit, v = activations.named(name), np.linspace(-3, 3, 6001)
    assert np.gradient(unit.function(v), v).max() == pytest.approx(unit.steepest, rel=1e-5)


def test_the_sigmoids_slope_parameter():
    assert activations.sigmoid(0.5, slope=4) == pytest.approx(1 / (1 + math.exp(-2)))


def test_softmax_shares_out_one_among_each_row_however_large_the_inputs():
    shares = activations.softmax([[0, math.log(3)], [5000, 5000], [0, -1e300]])
    np.testing.assert_allclose(shares, [[0.25, 0.75], [0.5, 0.5], [1, 0]])
