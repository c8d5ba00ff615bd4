"""The diagram of a layered network."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from nnkit import options
from nnkit.activations import named
from nnkit.network import Network
from nnkit.plots.picture import NEW, drawing
from nnkit.plots.style import GREY, INK, PALE, colour, key, spoken, tint
from nnkit.text import _, decimals, number, subscript

MOST_UNITS = 16  # drawn in one layer
MOST_LABELS = 15  # weights are written out if there are no more than this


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


def unit_size(ax: Axes, sizes: Sequence[int]) -> float:
    """The diameter, in points, at which the fullest layer's units just do not touch."""
    height = ax.bbox.height / ax.figure.dpi * 72
    return min(
        34 if max(sizes) <= 4 else 22,
        0.9 * height * 2 / np.ptp(ax.get_ylim()) / max(min(max(sizes), MOST_UNITS) - 1, 1),
    )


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
    along = (
        0.5
        if 1 in values.shape
        else 0.69
        if len(start) < len(end)
        else 0.31
        if len(start) > len(end)
        else 0.25
    )
    plate = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    for (i, j), value in np.ndenumerate(values):
        across, up = start[i] + along * (end[j] - start[i])
        ax.text(
            across,
            up,
            decimals(value),
            color=ink,
            ha="center",
            va="center",
            fontsize=11,
            bbox=plate,
            zorder=2,
        )


def skeleton(ax: Axes, model: Network) -> list[np.ndarray]:
    """The links, on axes made ready for the units. Returns the units' places."""
    spots = places(model.sizes)
    ax.set(xlim=(-0.3, len(spots) - 0.7), ylim=(-1.45, 1.25))
    ax.set_axis_off()
    for start, end, W in zip(spots, spots[1:], model.weights, strict=False):
        links(ax, start, end, W)
    return spots


@drawing(size=(7, 3.7))
def network(model: Network, x: ArrayLike | None = None, *, ax: Axes = NEW) -> None:
    """Units and weights, with numbers if there is room. Given a sample x, units that are on are filled."""
    options.instance("model", model, Network, "Network(weights, biases, activations)")
    spots, size = skeleton(ax, model), unit_size(ax, model.sizes)
    roomy = ax.bbox.width / ax.figure.dpi >= 1.6 * len(model.weights) + 0.8
    written = roomy and sum(W.size for W in model.weights) <= MOST_LABELS and max(model.sizes) <= 3
    if x is not None and len(model.inputs(x)) != 1:
        raise ValueError(_("The diagram shows one sample at a time. Give a single row, such as X[0]."))
    floor = -1.7 if written and max(model.sizes) == 3 else -1.45  # room for the lowest bias
    ax.set_ylim(bottom=floor)
    levels = None if x is None else [layer[0] for layer in model.layer_outputs(x)]
    for layer, (units, count) in enumerate(zip(spots, model.sizes, strict=True)):
        on = np.zeros(len(units), dtype=bool)
        if levels and layer:
            on = levels[layer - 1][: len(units)] >= named(model.activations[layer - 1]).middle
        ax.plot(
            *units[~on].T,
            "o",
            ms=size,
            mfc="white" if layer else PALE,
            mec=INK,
            zorder=3,
            label=_("off") * (layer == 1),
        )
        ax.plot(*units[on].T, "o", ms=size, mfc=tint(1, 0.7), mec=INK, zorder=3, label=_("on") * (layer == 1))
        for index, (across, up) in enumerate(units if written or (layer == 0 and count <= 4) else ()):
            name = unit_name(model, layer, index)
            ax.text(across, up, name, ha="center", va="center", fontsize=13 if size > 25 else 9, zorder=4)
            if layer:
                bias = f"b = {number(model.biases[layer - 1][index])}"
                ax.annotate(
                    bias,
                    (across, up),
                    (0, -size / 2 - 3),
                    textcoords="offset points",
                    ha="center",
                    va="top",
                    fontsize=11,
                )
        if layer == 1 and not written and len(model.sizes) > 2 and size >= 13:
            for index, (across, up) in enumerate(units, 1):  # as `unit_lines` numbers them
                ax.text(
                    across, up, str(index), ha="center", va="center", fontsize=min(11, 0.6 * size), zorder=4
                )
        if written and layer:
            label_links(ax, spots[layer - 1], units, model.weights[layer - 1])
        caption = spoken(model.activations[layer - 1]) if layer else _("inputs")
        if not written:
            amount = (
                _("{drawn} of {count}").format(drawn=len(units), count=count) if count > len(units) else count
            )
            caption = f"{caption} ({amount})"
        ax.text(
            layer,
            floor + 0.09,
            caption,
            ha="center",
            va="center",
            color=GREY,
            fontsize=11,
        )
    if levels:
        key(ax)
