"""Samples with two features, and what a model makes of their plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from nnkit._input import labels, options, samples
from nnkit._models.model import Model
from nnkit._text import _
from nnkit._training.steps import Step
from nnkit.perceptron import Perceptron
from nnkit.plots.picture import NEW, drawing
from nnkit.plots.style import GREY, INK, colour, dots, key, marker, plain, tint, write

AxisLimits = tuple[tuple[float, float], tuple[float, float]]  # (left, right), (bottom, top)

_SHADES = 9  # bands for a smooth output; odd, so that the middle one is white


def two_features(X: ArrayLike) -> np.ndarray:
    rows = samples.inputs(X)
    if rows.shape[1] != 2:
        message = _("This picture needs 2 features, but X has {count}. Choose two columns, as in X[:, :2].")
        raise ValueError(message.format(count=rows.shape[1]))
    return rows


def in_the_plane(X: ArrayLike, y: Any, model: Model | None = None) -> tuple[np.ndarray, np.ndarray]:
    """X, with its columns in the model's order, and y."""
    rows = two_features(samples.inputs(X, names=model.columns if model else None))
    return rows, labels.read(y, len(rows), X)


def of_the_plane(model: Model) -> Model:
    options.instance("model", model, Model, "run.model")
    if model.sizes[0] != 2:
        message = _("This picture needs 2 features, but the model has {count}. Train one on two columns.")
        raise ValueError(message.format(count=model.sizes[0]))
    return model


def limits_around(X: ArrayLike) -> AxisLimits:
    """Axis limits that leave some room around the rows of X."""
    rows = two_features(X)
    low, high = rows.min(axis=0), rows.max(axis=0)
    room = np.where(high > low, high - low, np.abs(low) + 1) * (0.4 if len(rows) <= 4 else 0.12)
    (left, bottom), (right, top) = (low - room).tolist(), (high + room).tolist()
    return (left, right), (bottom, top)


def frame(ax: Axes, limits: AxisLimits, names: Sequence[str] | None) -> None:
    """Limits, ticks and labels. Unnamed features share a unit, so a square range is drawn square."""
    if np.shape(limits) != (2, 2) or (names is not None and np.shape(names) != (2,)):
        raise ValueError(_('Give limits as ((left, right), (bottom, top)), and names as ("across", "up").'))
    (left, right), (bottom, top) = limits
    ax.set_xlim(left, right)
    ax.set_ylim(bottom, top)
    across, up = ("x₁", "x₂") if names is None else map(plain, names)
    ax.set_xlabel(across)
    ax.set_ylabel(up)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
    if names is None and np.isclose(right - left, top - bottom):
        ax.set_aspect("equal")


def mark(ax: Axes, X: np.ndarray, y: np.ndarray, classes: np.ndarray, size: float | None = None) -> None:
    """Each class in its own colour and marker."""
    numbers = labels.class_numbers(y, classes) if len(y) else y
    size = size or (13 if len(X) <= 8 else 10 if len(X) <= 40 else 7)
    for index, label in enumerate(classes):
        name = plain(label) if isinstance(label, str) else _("class {label}").format(label=label)
        dots(ax, X[numbers == index], marker(index), size, colour(index), label=name, zorder=4)


def ring(ax: Axes, X: np.ndarray, label: str, size: float = 21) -> None:
    ax.plot(*X.T, "o", ms=size, mfc="none", mec=INK, mew=1.6, label=label, zorder=5)


def star(ax: Axes, place: ArrayLike) -> None:
    dots(ax, place, "*", 19, INK, label=_("common point"), zorder=6)


def shade(ax: Axes, model: Model, limits: AxisLimits) -> None:
    """Colour the plane by the model's answer: in bands, if a single output is smooth."""
    unit: Any = getattr(model, "output_unit", None)
    exact_on_any_grid = isinstance(model, Perceptron) and model.sizes[-1] == 1
    count = 48 if exact_on_any_grid else 240 if unit and unit.discrete else 110
    across, up = np.meshgrid(*(np.linspace(*span, count) for span in limits))
    v = model.scores(np.column_stack([across.ravel(), up.ravel()])).T.reshape(-1, count, count)
    if len(v) > 1 or unit is None:
        for index in range(len(v)):
            lead = v[index] - np.delete(v, index, axis=0).max(axis=0, initial=v.min() - 1)
            ax.contourf(across, up, lead, [0, np.inf], colors=[tint(index)], zorder=0)
    elif unit.discrete:
        # Negated, because a band includes its upper level and a unit fires at 0.
        ax.contourf(across, up, -v[0], [-np.inf, 0, np.inf], colors=[tint(1), tint(0)], zorder=0)
    else:
        levels = [-np.inf, *np.linspace(unit.off, 1, _SHADES + 1)[1:-1], np.inf]
        colours = [tint(int(side > 0), 0.3 * abs(side)) for side in np.linspace(-1, 1, _SHADES)]
        ax.contourf(across, up, unit.function(v[0]), levels, colors=colours, zorder=0)


def line(ax: Axes, weights: ArrayLike, bias: float, name: str = "", **style: Any) -> None:
    """The line w·x + b = 0, across the axes' present limits. With w = 0, only its entry in the key."""
    w, limits = np.ravel(weights), np.array([ax.get_xlim(), ax.get_ylim()])
    centre, radius = limits.mean(axis=1), np.ptp(limits, axis=1) / 2
    normal, height = w * radius, w @ centre + bias  # with the view mapped to a square of side 2
    length = np.hypot(*normal)
    ends = np.empty((0, 2))
    if abs(height) < 2 * length:
        normal /= length
        ends = centre + radius * (-height / length * normal + np.outer([-2, 2], normal[::-1] * [-1, 1]))
        if name:
            _name_line(ax, name, centre, radius, normal, -height / length)
    ax.plot(*ends.T, **{"color": INK, "zorder": 2, **style})


def _name_line(
    ax: Axes, name: str, centre: np.ndarray, radius: np.ndarray, normal: np.ndarray, offset: float
) -> None:
    """Write on the side where the unit fires, near one end. The opposite line gets the other end."""
    spots = (offset + 0.075) * normal + np.outer(np.linspace(-1.4, 1.4, 57), normal[::-1] * [-1, 1])
    for place in centre + radius * spots[(np.abs(spots) < 0.93).all(axis=1)][:1]:
        write(ax, place, name, fontsize=11, color=INK, zorder=3)


def _decision_line(ax: Axes, model: Perceptron, **style: Any) -> None:
    unit, raw = model.output_unit, model.unscaled()
    line(ax, raw.weights, raw.bias[0] - (0 if unit.bounded else unit.middle), **style)


@drawing()
def points(
    X: ArrayLike,
    y: ArrayLike,
    *,
    names: Sequence[str] | None = None,
    classes: ArrayLike | None = None,
    limits: AxisLimits | None = None,
    ax: Axes = NEW,
) -> None:
    """The samples. `classes` fixes which class gets which marker, even if one is absent."""
    X, y = in_the_plane(X, y)
    frame(ax, limits or limits_around(X), names)
    mark(ax, X, y, np.unique(y, axis=0) if classes is None else np.asarray(classes))
    key(ax)


@drawing()
def boundary(
    model: Model,
    X: ArrayLike,
    y: ArrayLike,
    *,
    names: Sequence[str] | None = None,
    limits: AxisLimits | None = None,
    ax: Axes = NEW,
) -> None:
    """The samples on the model's regions, with a ring around each one that it gets wrong."""
    X, y = in_the_plane(X, y, of_the_plane(model))
    classes, limits = model.class_labels, limits or limits_around(X)
    wrong = model._wrong_rows(X, y)
    frame(ax, limits, names)
    shade(ax, model, limits)
    if isinstance(model, Perceptron) and model.sizes[-1] == 1:
        _decision_line(ax, model)
    mark(ax, X, y, classes)
    ring(ax, X[wrong], _("wrong"), size=21 if len(X) <= 8 else 17 if len(X) <= 40 else 12)
    key(ax)


@drawing()
def update(
    step: Step[Perceptron],
    X: ArrayLike,
    y: ArrayLike,
    *,
    names: Sequence[str] | None = None,
    limits: AxisLimits | None = None,
    ax: Axes = NEW,
) -> None:
    """One step of a single unit: the sample in hand, and the line before and after."""
    X, y = in_the_plane(X, y, step.after)
    limits = limits or limits_around(X)
    frame(ax, limits, names)
    shade(ax, step.after, limits)
    mark(ax, X, y, step.after.class_labels)
    ax.plot(*X[step.sample], "s", ms=23, mfc="none", mec=INK, mew=1.6, zorder=5)
    _decision_line(ax, step.before, color=GREY, ls=(0, (2, 1.5)), label=_("before"))
    _decision_line(ax, step.after, label=_("after"))
    key(ax)


@drawing()
def weight_vector(model: Perceptron, *, ax: Axes = NEW) -> None:
    """Add the direction of a single unit's w to its `boundary`, as an arrow that stands on the line."""
    raw, limits = model.unscaled(), np.array([ax.get_xlim(), ax.get_ylim()])
    w, centre, span = raw.weights[:, 0], limits.mean(axis=1), np.ptp(limits, axis=1).min()
    if not w.any():
        return
    foot = centre - w * (w @ centre + raw.bias[0]) / (w @ w)
    along = span * w / np.hypot(*w)
    if (np.abs([foot - centre, foot + 0.2 * along - centre]) < 0.48 * span).all():
        head: dict[str, Any] = {
            "width": 0.006 * span,
            "head_width": 0.035 * span,
            "length_includes_head": True,
        }
        ax.arrow(*foot, *0.14 * along, **head, color=GREY, zorder=3)
        write(ax, foot + 0.19 * along, "w", color=GREY, style="italic")
