"""Pictures of training: error surfaces, many runs at once, fitted curves, and small images."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from nnkit import samples
from nnkit.plots.charts import logarithmic
from nnkit.plots.picture import NEW, Picture, drawing
from nnkit.plots.plane import Limits, frame
from nnkit.plots.style import GREY, INK, colour, key, plain, styled, tint
from nnkit.run import Run
from nnkit.text import _

Curve = Callable[[np.ndarray], ArrayLike]

MOST_RUNS, MOST_IMAGES = 300, 60


@drawing()
def surface(
    error: Callable[[np.ndarray, np.ndarray], ArrayLike],
    limits: Limits,
    *,
    names: Sequence[str],
    path: ArrayLike | None = None,
    ax: Axes = NEW,
) -> None:
    """A contour map of error(first, second), darker where it is higher, with a path of weights across it."""
    frame(ax, limits, names)
    across, up = np.meshgrid(*(np.linspace(*span, 61) for span in limits))
    heights = np.asarray(error(across, up))
    levels = heights.min() + np.linspace(0, 1, 12) ** 2 * (np.ptp(heights) or 1)  # closer near the bottom
    ax.contourf(across, up, heights, levels, colors=[tint(0, 0.06 * band) for band in range(11)], zorder=0)
    lowest = np.unravel_index(heights.argmin(), heights.shape)
    if min(lowest) > 0 and max(lowest) < len(heights) - 1:  # at the edge, the bottom lies outside the picture
        ax.plot(across[lowest], up[lowest], "+", ms=12, mew=2, color=INK, label=_("lowest"), zorder=3)
    if path is not None:
        visited = np.clip(path, -1e6, 1e6)
        ax.plot(*visited.T, ".-", color=colour(1), lw=1.2, ms=6, label=_("path"))
        ax.plot(*visited[0], "s", color=colour(1), mec="white", ms=9, label=_("start"))
    key(ax)


@drawing(size=(6.4, 3.9))
def restarts(runs: Sequence[Run], *, ax: Axes = NEW) -> None:
    """The error curves of up to 300 runs, coloured by whether they converged."""
    for converged, label, index in [(True, _("converged"), 0), (False, _("did not"), 1)]:
        ax.plot([], [], color=colour(index), ls="-" if converged else "--", label=label)
        for run in runs[:MOST_RUNS]:
            if (run.stop_reason == "converged") == converged:
                ax.plot(
                    np.arange(run.epochs) + 1,
                    run.errors,
                    "-" if converged else "--",
                    color=colour(index),
                    lw=0.8,
                    alpha=0.5,
                )
    ax.set(xlabel=_("epoch"), ylabel=_("error d"))
    key(ax)


@drawing(size=(6.4, 3.9))
def fit(
    x: ArrayLike,
    y: ArrayLike,
    fitted: Curve | None = None,
    *,
    truth: Curve | None = None,
    heights: tuple[float, float] | None = None,
    log: bool = False,
    ax: Axes = NEW,
) -> None:
    """Samples of one feature, with a fitted function and the true one. `log` makes the x axis logarithmic."""
    x = samples.inputs(x, 1)[:, 0]
    between = (np.geomspace if log else np.linspace)(x.min(), x.max(), 400)
    logarithmic(ax, "x" * log)
    if truth:
        ax.plot(between, truth(between), color=GREY, ls=(0, (2, 1.5)), lw=1.8, label=_("the true curve"))
    if fitted:
        ax.plot(between, fitted(between), color=colour(1), label=_("the fit"))
    ax.plot(x, y, "o", color=colour(0), mec="white", ms=8, label=_("training samples"))
    if heights:
        ax.set_ylim(heights)
    ax.set(xlabel="x", ylabel="y")
    key(ax)


def images(rows: ArrayLike, titles: Sequence[object] = ()) -> Picture:
    """Up to 60 rows as square pictures, ten to a line, darker where the value is higher."""
    table = samples.inputs(np.atleast_2d(rows))[:MOST_IMAGES]
    side, lines = math.isqrt(table.shape[1]), math.ceil(len(table) / 10)
    if side**2 != table.shape[1]:
        message = _("Each row has {count} values, which is not a square number. Give one picture a row.")
        raise ValueError(message.format(count=table.shape[1]))
    with styled():
        picture = Picture((9, (1.2 if len(titles) else 0.9) * lines))
        for place, row in enumerate(table):
            ax = picture.add_subplot(lines, 10, place + 1, xticks=[], yticks=[])
            ax.imshow(row.reshape(side, side), cmap="gray_r", vmin=table.min(), vmax=table.max())
            ax.spines[:].set_visible(True)
            ax.set_title(plain(titles[place]) if place < len(titles) else "")
    return picture
