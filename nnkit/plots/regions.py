"""What a network's first layer does to the plane."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from nnkit._input import options
from nnkit._text import _, subscript
from nnkit.activations import named
from nnkit.network import Network
from nnkit.perceptron import Perceptron
from nnkit.plots.picture import NEW, drawing
from nnkit.plots.plane import AxisLimits, boundary, frame, limits_around, line, shade
from nnkit.plots.style import GREY, INK, key

MOST_LINES, MOST_NUMBERED = 40, 12


@drawing()
def unit_lines(model: Network, *, ax: Axes = NEW) -> None:
    """Add the line v = 0 of each unit in the first layer, up to 40, to a picture of the plane."""
    W, b = model.weights[0], model.biases[0]
    if model.scaling is not None:
        W, b = model.scaling.absorbed(W, b)
    for index in range(min(len(b), MOST_LINES)):
        name = "h" + subscript(index + 1) if len(b) == 2 else str(index + 1)
        label, name = _("a unit's line") * (index == 0), name * (len(b) <= MOST_NUMBERED)
        line(ax, W[:, index], b[index], name, color=GREY, lw=1.1, label=label)


@drawing()
def region(
    model: Network,
    limits: AxisLimits,
    *,
    outlines: Sequence[ArrayLike] = (),
    names: Sequence[str] | None = None,
    ax: Axes = NEW,
) -> None:
    """Where the network fires, found by asking it, with its first layer's lines and any outlines."""
    options.instance("model", model, Network, "regions.from_polygons(polygons)")
    if model.sizes[0] != 2 or any(np.ndim(corners) != 2 for corners in outlines):
        raise ValueError(_("region needs a network with 2 inputs, and outlines as a list of polygons."))
    frame(ax, limits, names)
    shade(ax, model, limits)
    unit_lines(model, ax=ax)
    for corners in outlines:
        ax.fill(*np.transpose(corners), fill=False, edgecolor=INK, lw=2, zorder=3)
    key(ax)


@drawing()
def hidden_view(model: Network, X: ArrayLike, y: ArrayLike, *, ax: Axes = NEW) -> None:
    """The samples as a lone output unit sees them: at the outputs of the two hidden units before it."""
    if not isinstance(model, Network) or len(model.sizes) < 3 or model.sizes[-2:] != (2, 1):
        raise ValueError(_("hidden_view needs a Network that ends in two hidden units and one output."))
    hidden, unit = model.layer_outputs(X)[-2], named(model.activations[-2])
    limits = limits_around(np.array([[unit.off] * 2, [1, 1]]) if unit.bounded else hidden)
    last = Perceptron(model.weights[-1], model.biases[-1], model.activations[-1], classes=model.classes)
    boundary(last, hidden, y, names=("h₁", "h₂"), limits=limits, ax=ax)
    ax.set_aspect("equal" if unit.bounded else "auto")
