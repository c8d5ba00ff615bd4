"""Judging a hand-built network of step units by the points on which it fires."""

from collections.abc import Callable

import numpy as np

from nnkit._text import _, vector
from nnkit.homework.hints import Mistake

Array = np.ndarray
Fires = Callable[[Array, Array], Array]  # (inputs, units) -> outputs, with each unit a row of weights, then b


def fires(inputs: Array, units: Array) -> Array:
    """A sum that is 0 on paper counts as 0, whatever floats make of it."""
    units = np.atleast_2d(units)
    with np.errstate(all="ignore"):
        rounding = 1e-12 * (np.abs(inputs) @ np.abs(units[:, :-1].T) + np.abs(units[:, -1]))
        return inputs @ units[:, :-1].T + units[:, -1] >= -rounding


def _as_threshold(inputs: Array, units: Array) -> Array:
    return fires(inputs, units * [*[1] * inputs.shape[1], -1])


def _strictly(inputs: Array, units: Array) -> Array:
    return ~fires(inputs, -units)


def judge_layers(layers: list[Array], X: Array, y: Array, shown: Array | None = None) -> None:
    """`shown` holds the rows as the student knows them, if X has added features."""

    def output(fire: Fires) -> Array:
        values = X
        for units in layers:
            values = fire(values, units).astype(float)
        return values[:, 0]

    if not (wrong := output(fires) != y).any():
        return
    for mistake, fire in [("step_at_zero", _strictly), ("threshold_for_bias", _as_threshold)]:
        if (output(fire) == y).all():
            raise Mistake(mistake)
    if wrong.all():
        raise Mistake("inverted")
    point = (X if shown is None else shown)[wrong.argmax()]
    raise Mistake("wrong", _("The output is wrong at {point}.").format(point=vector(point)))
