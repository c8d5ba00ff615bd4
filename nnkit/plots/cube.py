"""The unit cube and planes through it, projected here: matplotlib's 3-D axes cannot keep up with a slider."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from nnkit import logic
from nnkit._input import labels
from nnkit._text import _
from nnkit.plots.picture import NEW, drawing
from nnkit.plots.plane import mark, star
from nnkit.plots.style import GREY, INK, PALE, colour, key, write
from nnkit.separability._certificates import CommonPoint, Plane

TURN = 62  # degrees; from here no corner of the cube hides another
_CORNERS = logic.corners(3)
_EDGES = np.array([(a, b) for a, b in combinations(_CORNERS, 2) if np.abs(a - b).sum() == 1])


def project(points: ArrayLike, turn: float) -> np.ndarray:
    """Where points appear when the cube is turned by so many degrees and seen from a little above."""
    angle, tilt = np.radians(turn), np.radians(20)
    across = [np.cos(angle), np.sin(angle), 0]
    up = [-np.sin(angle) * np.sin(tilt), np.cos(angle) * np.sin(tilt), np.cos(tilt)]
    return (np.asarray(points) - 0.5) @ np.array([across, up]).T


def segments(ax: Axes, ends: np.ndarray, turn: float, **style: object) -> None:
    """Straight lines between pairs of points, drawn as one broken line."""
    broken = np.concatenate([project(ends, turn), np.full((len(ends), 1, 2), np.nan)], axis=1)
    ax.plot(*broken.reshape(-1, 2).T, **style)  # type: ignore[arg-type]


def wireframe(ax: Axes, names: Sequence[str], turn: float) -> None:
    ax.set(xlim=(-1.05, 1.05), ylim=(-0.77, 0.81), aspect="equal")
    ax.set_axis_off()
    segments(ax, _EDGES, turn, color=PALE, lw=1.5, zorder=1)
    axes = np.array([(np.zeros(3), axis) for axis in np.diag([1.2, 1.2, 1.12])])
    segments(ax, axes, turn, color=GREY, lw=1.5, zorder=1)
    for name, place in zip(names, project(np.diag([1.33, 1.36, 1.2]), turn), strict=True):
        write(ax, place, name, zorder=7)


def cut(ax: Axes, weights: ArrayLike, bias: float, turn: float) -> None:
    """The part of the plane w·x + b = 0 that lies inside the cube."""
    heights = _EDGES @ np.asarray(weights, dtype=float) + bias
    crossed = (heights[:, 0] < 0) != (heights[:, 1] < 0)
    (start, end), (low, high) = _EDGES[crossed].transpose(1, 0, 2), heights[crossed].T
    outline = project(start + (end - start) * (low / (low - high))[:, None], turn)
    if len(outline):
        across, up = (outline - outline.mean(axis=0)).T
        outline = outline[np.argsort(np.arctan2(up, across))]
        ax.fill(*outline.T, facecolor=(colour(2), 0.3), edgecolor=colour(2), lw=2, label=_("plane"), zorder=2)


@drawing()
def lift(height: float, *, turn: float = 60, ax: Axes = NEW) -> None:
    """XOR's corners with a third feature, height·x₁x₂, and the plane that separates them once height > 0."""
    X, y = logic.corners(2), logic.truth_table(7)
    lifted = np.column_stack([X, height * X.prod(axis=1)])
    wireframe(ax, ("x₁", "x₂", "x₃"), turn)
    for label in (0, 1):
        segments(ax, lifted[None, y == label], turn, color=colour(label), zorder=3)
    segments(ax, np.array([[(1, 1, 0), lifted[-1]]]), turn, color=INK, ls=":", lw=1.5)
    mark(ax, project(lifted, turn), y, np.array([0, 1]))
    if height > 0:
        cut(ax, [1, 1, -2 / height], -0.5, turn)
    key(ax)


@drawing()
def cube(y: ArrayLike, proof: Plane | CommonPoint | None = None, *, ax: Axes = NEW) -> None:
    """A function of three inputs, given as its truth table, with its plane or its common point."""
    y, corners = labels.read(y, len(_CORNERS)), project(_CORNERS, TURN)
    wireframe(ax, ("x₁", "x₂", "x₃"), TURN)
    mark(ax, corners, y, np.array([0, 1]), size=16)
    if isinstance(proof, Plane):
        cut(ax, list(map(float, proof.weights)), float(proof.bias), TURN)
    elif proof is not None:
        for label in (0, 1):
            rows = [row for row in proof.shares if y[row] == label]
            ends = _CORNERS[list(combinations(rows, 2))]
            segments(ax, ends, TURN, color=colour(label), zorder=3)
        star(ax, project(list(map(float, proof.point)), TURN))
    key(ax)
