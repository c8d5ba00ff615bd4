"""Small two-feature problems, and words for them, that several demos share."""

from typing import NamedTuple

import numpy as np

from nnkit import datasets, logic
from nnkit._text import _, weighted_sum
from nnkit.perceptron import Perceptron
from nnkit.plots.plane import AxisLimits
from nnkit.plots.style import spoken

GATES = {"AND": 2, "OR": 8, "NAND": 15, "XOR": 7}  # their numbers among f1..f16
BOARD: AxisLimits = ((-0.5, 1.5), (-0.5, 1.5))  # where points can be dragged


class Example(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    names: tuple[str, str] | None = None


def gate(name: str) -> Example:
    return Example(logic.corners(2), logic.truth_table(GATES[name]))


def midges() -> Example:
    data = datasets.load("midges")
    return Example(data.X, data.y, (_("antenna length (mm)"), _("wing length (mm)")))


def irises() -> Example:
    """Every fifth flower of the two species that overlap least, so that a slider can train on them."""
    data = datasets.load("iris").select(["sepal_length_cm", "sepal_width_cm"], ["setosa", "versicolor"])
    return Example(data.X[::5], data.y[::5], (_("sepal length (cm)"), _("sepal width (cm)")))


def point_sets(*gates: str) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Presets for dragging: two groups with a gap between them, then the named gates."""
    low = [(-0.2, 0.3), (0.1, -0.2), (0.1, 0.7), (0.3, 0.2), (0.6, -0.1)]
    high = [(0.5, 1.2), (0.8, 0.7), (1.1, 1.2), (1.2, 0.3), (1.3, 0.8)]
    groups = np.array(low + high), np.repeat([0, 1], 5)
    return {_("Groups"): groups} | {name: (gate(name).X, gate(name).y) for name in gates}


def activation_menu(*names: str) -> dict[str, str]:
    return {spoken(name): name for name in names}


def formula(model: Perceptron) -> str:
    """A single unit's net input, in the data's own units."""
    raw = model.unscaled()
    return "v = " + weighted_sum(raw.weights[:, 0], raw.bias[0])


def one_class_only() -> str:
    return _("All points are of one class, so there is nothing to separate. Click a point to relabel it.")
