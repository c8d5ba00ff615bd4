"""The diagram of a layered network."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from nnkit._input import options
from nnkit._text import _, number
from nnkit.activations import named
from nnkit.network import Network
from nnkit.plots._diagrams.layers import MOST_UNITS, label_links, skeleton, unit_name
from nnkit.plots.picture import NEW, drawing
from nnkit.plots.style import GREY, INK, PALE, dots, key, spoken, tint, write

MOST_LABELS = 15  # weights are written out if there are no more than this


def unit_size(ax: Axes, sizes: Sequence[int]) -> float:
    """The diameter, in points, at which the fullest layer's units just do not touch."""
    height = ax.bbox.height / ax.figure.dpi * 72
    return min(
        34 if max(sizes) <= 4 else 22,
        0.9 * height * 2 / np.ptp(ax.get_ylim()) / max(min(max(sizes), MOST_UNITS) - 1, 1),
    )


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
        dots(
            ax,
            units[~on],
            "o",
            size,
            "white" if layer else PALE,
            INK,
            zorder=3,
            label=_("off") * (layer == 1),
        )
        dots(ax, units[on], "o", size, tint(1, 0.7), INK, zorder=3, label=_("on") * (layer == 1))
        for index, place in enumerate(units if written or (layer == 0 and count <= 4) else ()):
            write(ax, place, unit_name(model, layer, index), fontsize=13 if size > 25 else 9, zorder=4)
            if layer:
                bias = f"b = {number(model.biases[layer - 1][index])}"
                write(ax, place, bias, (0, -size / 2 - 3), va="top", fontsize=11)
        if layer == 1 and not written and len(model.sizes) > 2 and size >= 13:
            for index, place in enumerate(units, 1):  # as `unit_lines` numbers them
                write(ax, place, str(index), fontsize=min(11, 0.6 * size), zorder=4)
        if written and layer:
            label_links(ax, spots[layer - 1], units, model.weights[layer - 1])
        caption = spoken(model.activations[layer - 1]) if layer else _("inputs")
        if not written:
            amount = (
                _("{drawn} of {count}").format(drawn=len(units), count=count) if count > len(units) else count
            )
            caption = f"{caption} ({amount})"
        write(ax, (layer, floor + 0.09), caption, color=GREY, fontsize=11)
    if levels:
        key(ax)
