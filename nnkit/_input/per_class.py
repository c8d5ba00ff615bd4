"""An option that has a number for each class."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nnkit._text import _, listed

PerClass = Mapping[Any, float] | Sequence[float]  # by label, or in the classes' sorted order


def per_class(name: str, values: Any, classes: np.ndarray) -> list[Any]:
    names = classes.tolist()
    if hasattr(values, "iloc") and values.ndim == classes.ndim == 1:  # a Series, as from y.value_counts()
        is_plain = list(values.index) == list(range(len(values))) and not set(names) <= set(values.index)
        values = list(values) if is_plain else values.to_dict()
    if isinstance(values, Mapping) and classes.ndim == 1 and set(names) <= set(values):
        return [values[label] for label in names]  # a class may be absent, as in a fold of cross-validation
    if isinstance(values, Mapping) or np.shape(values) != (len(names),):
        message = _("{name} needs one number for each of the classes {classes}.")
        raise ValueError(message.format(name=name, classes=listed(names)))
    return list(values)
