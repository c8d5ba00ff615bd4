"""Curves: errors over the epochs, activation functions, and any measured series."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator
from numpy.typing import ArrayLike

from nnkit._input import options
from nnkit._models.model import Layered
from nnkit._text import _, number, superscript
from nnkit._training.run import Run
from nnkit.activations import named
from nnkit.plots.picture import NEW, Picture, drawing, panels
from nnkit.plots.plane import AxisLimits, mark
from nnkit.plots.style import DASHES, GREY, INK, PALE, colour, dots, key, marker, plain, spoken, tint


def _power_of_ten(value: float, _position: int | None) -> str:
    if 1e-4 <= value <= 1e5:
        return number(value)
    return "10" + superscript(round(np.log10(value)))


def logarithmic(ax: Axes, which: str) -> None:
    """Make the named axes logarithmic, with plain numbers: easier to read than formulas, and quicker."""
    for name, axis in (("x", ax.xaxis), ("y", ax.yaxis)):
        if name in which:
            ax.set(**{f"{name}scale": "log"})
            axis.set_major_locator(LogLocator(numticks=8))
            axis.set_major_formatter(FuncFormatter(_power_of_ten))
            axis.set_minor_locator(NullLocator())


@drawing()
def errors(run: Run, *, limits: AxisLimits | None = None, ax: Axes = NEW) -> None:
    """Each epoch's error, and the tolerance. Step units get a linear scale, on which 0 has a place."""
    options.instance("run", run, Run, "perceptron.train(X, y)")
    epochs = np.arange(1, run.epochs + 1)
    if (limits[0][1] if limits else run.epochs) > 50:
        logarithmic(ax, "x")
    else:
        ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    counts_mistakes = run.model.output_unit.discrete if isinstance(run.model, Layered) else len(run.y) > 0
    if counts_mistakes or not (run.errors.any() or limits):
        ax.yaxis.set_major_locator(MaxNLocator(6, integer=True))
        top = run.errors.max(initial=1)
        ax.set_ylim(-0.05 * top, 1.1 * top)
    else:
        logarithmic(ax, "y")
    if limits:
        ax.set_xlim(limits[0])
        ax.set_ylim(limits[1])
    ax.plot(epochs, run.errors, color=INK, label=_("error d"))
    dotted = slice(None if run.epochs <= 30 else -1, None)
    ax.plot(epochs[dotted], run.errors[dotted], "o", color=INK, ms=6)
    if (held_out := run.validation_errors) is not None:
        late = len(run.steps) == run.epochs  # then a training error is that of the epoch before
        ax.plot(epochs + late, held_out, color=colour(1), ls=(0, (4, 1)), label=_("held out"))
        dots(ax, (run.best_epoch + late, held_out.min()), "^", 12, colour(1), label=_("kept"))
    if run.epsilon:
        ax.axhline(run.epsilon, color=colour(2), ls=(0, (2, 1.5)), label=_("tolerance ε"))
    ax.set_xlabel(_("epoch"))
    ax.set_ylabel(_("error d"))
    key(ax)


@drawing()
def activation(
    name: str,
    *,
    slope: float = 1,
    at: tuple[ArrayLike, ArrayLike] | None = None,
    reach: float = 4,
    ax: Axes = NEW,
) -> None:
    """F(slope·v) for v within ±reach. `at` marks samples on it: their net inputs and their labels, 0 or 1."""
    unit = named(name)
    ax.axhline(0, color=PALE, lw=1)
    ax.axvline(0, color=PALE, lw=1)
    if unit.discrete:
        ax.plot([-reach, 0, np.nan, 0, reach], [unit.off, unit.off, np.nan, 1, 1], color=INK)
        ax.plot(0, unit.off, "o", color=INK, mfc="white", mew=1.5)
        ax.plot(0, 1, "o", color=INK)
    else:
        v = np.linspace(-reach, reach, 401)
        ax.plot(v, unit.function(slope * v), color=INK)
    if at is not None:
        v = np.ravel(at[0])
        mark(ax, np.column_stack([v, unit.function(slope * v)]), np.ravel(at[1]), np.array([0, 1]))
    low = unit.off if unit.bounded else -1
    ax.set_xlim(-reach, reach)
    ax.set_ylim(low - 0.15, 1.15)
    ax.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 10], integer=True))
    ax.set_yticks([low, (low + 1) / 2, 1])
    ax.set_xlabel(_("net input v"))
    ax.set_ylabel(_("output F(v)"))


def activations(*names: str) -> Picture:
    """Several activation functions side by side."""
    picture, axes = panels(len(names), (min(9, 3 * len(names)), 2.6))
    for name, ax in zip(names, axes, strict=True):
        activation(name, reach=5, ax=ax)
        ax.set_title(spoken(name), fontsize=13)
        ax.yaxis.label.set_visible(ax is axes[0])
    return picture


@drawing(size=(6.4, 3.9))
def curves(
    x: ArrayLike,
    series: dict[str, ArrayLike],
    *,
    names: tuple[str, str],
    log: str = "",
    limits: AxisLimits | None = None,
    at: float | None = None,
    ax: Axes = NEW,
) -> None:
    """Each named series against x. `log` holds the axes that are logarithmic: "x", "y" or "xy".

    `at` marks one place on the x axis, such as the step that a demo is showing.
    """
    options.instance("series", series, dict, '{"name": values}')
    options.one_of("log", log, ("", "x", "y", "xy"))
    for index, (name, values) in enumerate(series.items()):
        symbol = marker(index) if np.size(x) <= 30 else ""
        dashes = "-" if symbol else DASHES[index % len(DASHES)]
        ax.plot(
            x, values, marker=symbol, ls=dashes, ms=8, mec="white", color=colour(index), label=plain(name)
        )
    if at is not None:
        ax.axvline(at, color=GREY, lw=1.5)
    if limits:
        ax.set(xlim=limits[0], ylim=limits[1])
    if np.asarray(x).dtype.kind in "iu":
        ax.xaxis.set_major_locator(
            MaxNLocator(9 if ax.bbox.width > 3.5 * ax.figure.dpi else 4, steps=[1, 2, 5, 10], integer=True)
        )
    logarithmic(ax, log)
    ax.grid(color=GREY, alpha=0.2)
    ax.set_xlabel(plain(names[0]))
    ax.set_ylabel(plain(names[1]))
    key(ax)


@drawing(size=(7.6, 3.4))
def bars(
    labels: Sequence[object],
    series: dict[str, ArrayLike],
    *,
    names: tuple[str, str],
    top: float | None = None,
    ax: Axes = NEW,
) -> None:
    """The first series as bars, and any others as marks to compare with them. `top` fixes the height."""
    options.instance("series", series, dict, '{"name": values}')
    places = np.arange(len(labels))
    for index, (name, values) in enumerate(series.items()):
        if index:
            look: dict[str, Any] = {"ms": 9, "color": colour(index), "mec": "white", "zorder": 3}
            (marks,) = ax.plot(places, values, marker(index), label=plain(name), **look)
            marks.set_clip_on(top is not None and np.max(values) > top)  # or a mark at 0 is cut in half
        else:  # one outline is drawn far faster than a patch for each bar
            across, up = (
                np.add.outer(places, [-0.35, -0.35, 0.35, 0.35]),
                np.outer(np.asarray(values), [0, 1, 1, 0]),
            )
            ax.fill(across.ravel(), up.ravel(), color=tint(0, 0.6), lw=0, label=plain(name))
    ax.set_xticks(places, [plain(label) for label in labels], linespacing=0.8)
    ax.set(xlim=(-0.6, len(labels) - 0.4), ylim=(0, top), xlabel=plain(names[0]), ylabel=plain(names[1]))
    key(ax)
