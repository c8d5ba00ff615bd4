"""A few units with any links between them: forward, back, sideways, or to themselves."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from numpy.typing import ArrayLike

from nnkit._input import samples
from nnkit._text import _
from nnkit.plots.picture import NEW, drawing
from nnkit.plots.style import INK, colour, plain, tint

MOST_UNITS = 16


@drawing(size=(3.6, 2.7))
def wiring(
    W: ArrayLike,
    places: ArrayLike | None = None,
    outputs: ArrayLike | None = None,
    title: str = "",
    *,
    ax: Axes = NEW,
) -> None:
    """W[i, j] as an arrow from unit i to unit j, dashed if negative. A unit's colour shows its output.

    Two equal links in opposite directions are one line. Without `places`, the units stand in a ring.
    """
    weights = samples.inputs(W)
    count = len(weights)
    angles = np.pi / 2 - 2 * np.pi * np.arange(count) / count
    spots = np.column_stack([np.cos(angles), np.sin(angles)]) if places is None else samples.inputs(places)
    levels = np.zeros(count) if outputs is None else samples.numbers("outputs", outputs).ravel().clip(0, 1)
    if not weights.shape[1] == count == len(levels) <= MOST_UNITS or spots.shape != (count, 2):
        message = _("W must be square, for up to {most} units, with one place and one output for each.")
        raise ValueError(message.format(most=MOST_UNITS))
    low, high = spots.min(axis=0), spots.max(axis=0)
    spots = (spots - (low + high) / 2) / np.where(high > low, high - low, 1)
    ax.set(xlim=(-0.66, 0.78), ylim=(-0.68, 0.68), title=plain(title))
    ax.set_axis_off()
    size = 27 if count <= 8 else 22
    for i, j in np.argwhere(weights):
        mutual = i != j and weights[i, j] == weights[j, i]
        if not mutual or i < j:
            bent = weights[j, i] != 0 and not mutual
            _link(ax, spots[i], spots[j], weights[i, j], size / 2, mutual, bent)
    fills = [tint(1, 0.85 * level) for level in levels]
    ax.scatter(spots[:, 0], spots[:, 1], s=size**2, c=fills, edgecolors=INK, zorder=3)
    for number, (across, up) in enumerate(spots, 1):
        ax.text(across, up, str(number), ha="center", va="center_baseline", zorder=4)


def _link(
    ax: Axes, start: np.ndarray, end: np.ndarray, weight: float, gap: float, mutual: bool, bent: bool
) -> None:
    ink, dashes = (INK, "-") if weight > 0 else (colour(0), "--")
    width = 0.7 + 1.3 * min(abs(weight), 1.5)
    if (start == end).all():
        turn = np.linspace(-2.4, 2.4, 30)
        loop = start + np.column_stack([0.13 + 0.11 * np.cos(turn), 0.12 * np.sin(turn)])
        ax.plot(*loop.T, dashes, color=ink, lw=width)
        start, end, gap, bent = loop[-8], loop[-4], 0, False
    elif mutual:  # a plain line is drawn ten times as fast as an arrow
        ax.plot(*np.transpose([start, end]), dashes, color=ink, lw=width)
        return
    shape: dict[str, Any] = {
        "arrowstyle": "-|>",
        "connectionstyle": f"arc3,rad={0.25 * bent}",
        "mutation_scale": 15,
    }
    arrow = FancyArrowPatch(
        tuple(start), tuple(end), shrinkA=gap, shrinkB=gap, color=ink, lw=width, ls=dashes, **shape
    )
    ax.add_artist(arrow)  # add_patch would work out limits, which are fixed
