"""Where a layered network's units stand, and the links between them."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from nnkit._text import decimals, subscript
from nnkit.network import Network
from nnkit.plots.style import GREY, INK, colour, write

MOST_UNITS = 16  # drawn in one layer


def places(sizes: Sequence[int]) -> list[np.ndarray]:
    """Where each layer's units stand: layer i at x = i, and heights within ±1, from the top down."""
    found = []
    for layer, size in enumerate(sizes):
        count = min(size, MOST_UNITS)
        reach = min(1, (count - 1) * (0.7 if max(sizes) == 2 else 0.5 if max(sizes) <= 4 else 0.35))
        found.append(np.column_stack([np.full(count, layer), np.linspace(reach, -reach, count)]))
    return found


def unit_name(model: Network, layer: int, index: int) -> str:
    letter = "x" if layer == 0 else "o" if layer == len(model.weights) else "h"
    return letter + (subscript(index + 1) if model.sizes[layer] > 1 else "")


def links(ax: Axes, start: np.ndarray, end: np.ndarray, weights: np.ndarray) -> None:
    """A line for each weight but 0: solid if it is positive, dashed if negative, thicker if larger."""
    W = weights[: len(start), : len(end)]
    thickest = 2.6 if W.size <= 12 else 1.4
    for chosen, ink, dashes in ((W > 0, GREY, "solid"), (W < 0, colour(0), "dashed")):
        rows, columns = np.nonzero(chosen)
        widths = thickest * (0.25 + 0.75 * np.abs(W[chosen]) / (np.abs(W).max() or 1))
        lines = np.stack([start[rows], end[columns]], axis=1)
        if len(lines):
            ax.add_collection(
                LineCollection(list(lines), colors=ink, linewidths=widths, linestyles=dashes, zorder=1)
            )


def label_links(ax: Axes, start: np.ndarray, end: np.ndarray, values: np.ndarray, ink: str = INK) -> None:
    # Near the fuller layer, away from where the lines cross.
    along = 0.5 if 1 in values.shape else (0.69, 0.25, 0.31)[np.sign(len(start) - len(end)) + 1]
    plate = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    for (i, j), value in np.ndenumerate(values):
        place = start[i] + along * (end[j] - start[i])
        write(ax, place, decimals(value), color=ink, fontsize=11, bbox=plate, zorder=2)


def skeleton(ax: Axes, model: Network) -> list[np.ndarray]:
    """The links, on axes made ready for the units. Returns the units' places."""
    spots = places(model.sizes)
    ax.set(xlim=(-0.3, len(spots) - 0.7), ylim=(-1.45, 1.25))
    ax.set_axis_off()
    for start, end, W in zip(spots, spots[1:], model.weights, strict=False):
        links(ax, start, end, W)
    return spots
