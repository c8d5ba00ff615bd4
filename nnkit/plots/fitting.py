"""Pictures of training: error surfaces, many runs at once, and fitted curves."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from nnkit._input import samples
from nnkit._text import _
from nnkit._training.run import Run
from nnkit.plots.charts import logarithmic
from nnkit.plots.picture import NEW, drawing
from nnkit.plots.plane import AxisLimits, frame
from nnkit.plots.style import GREY, INK, colour, key, tint

Curve = Callable[[np.ndarray], ArrayLike]

MOST_RUNS = 300


@drawing()
def surface(
    error: Callable[[np.ndarray, np.ndarray], ArrayLike],
    limits: AxisLimits,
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
    for converged, label, ink, dashes in [
        (True, _("converged"), colour(0), "-"),
        (False, _("did not"), colour(1), "--"),
    ]:
        ax.plot([], [], dashes, color=ink, label=label)
        for run in runs[:MOST_RUNS]:
            if (run.stop_reason == "converged") == converged:
                ax.plot(np.arange(run.epochs) + 1, run.errors, dashes, color=ink, lw=0.8, alpha=0.5)
    ax.set(xlabel=_("epoch"), ylabel=_("error d"))
    key(ax)


@drawing(size=(6.4, 3.9))
def fit(
    x: ArrayLike,
    y: ArrayLike,
    fitted: Curve | None = None,
    *,
    truth: Curve | None = None,
    parts: Curve | None = None,
    heights: tuple[float, float] | None = None,
    log: bool = False,
    ax: Axes = NEW,
) -> None:
    """Samples of one feature, with a fitted function and the true one. `log` makes the x axis logarithmic.

    `parts` gives a column for each hidden unit, and each is drawn as a thin line.
    """
    if fitted is not None and not callable(fitted):
        raise ValueError(_("fitted must be a function of x, such as run.model.predict."))
    x = samples.inputs(x, 1)[:, 0]
    between = (np.geomspace if log else np.linspace)(x.min(), x.max(), 400)
    logarithmic(ax, "x" * log)
    if parts:
        threads = [np.column_stack([between, part]) for part in np.transpose(parts(between))]
        ax.add_collection(LineCollection(threads, colors=colour(2), linewidths=1, zorder=1))
        ax.plot([], [], color=colour(2), lw=1, label=_("units"))
    if truth:
        ax.plot(between, truth(between), color=GREY, ls=(0, (2, 1.5)), lw=1.8, label=_("the true curve"))
    if fitted:
        ax.plot(between, fitted(between), color=colour(1), label=_("the fit"))
    size, zorder = (8, 2) if len(x) <= 90 else (5, 1.5)
    ax.plot(x, y, "o", color=colour(0), mec="white", ms=size, label=_("training samples"), zorder=zorder)
    if heights:
        ax.set_ylim(heights)
    ax.set(xlabel="x", ylabel="y")
    key(ax)
