"""Reading a user's y: is it classes or numbers to fit, and which class is each row?"""

from numbers import Real
from typing import Any

import numpy as np

from nnkit._input import options, samples
from nnkit._text import _, listed, quoted

SURELY_CLASSES = 10  # more different whole numbers than this may as well be counts or scores
FEW = 30  # and more than this are taken for numbers, unless they run unbroken
MOST_CLASSES = 1000


def read(y: Any, rows: int, beside: Any = None) -> np.ndarray:
    """y as a frozen array of text, booleans or numbers: flat, or a table if it has several columns.

    `beside` is the user's X, whose rows pandas may have labelled in another order.
    """
    are_labelled = hasattr(y, "iloc") and hasattr(beside, "iloc") and len(y) == len(beside)
    if are_labelled and not y.index.equals(beside.index) and set(y.index) == set(beside.index):
        message = _("X and y have their rows in different orders. Give y.loc[X.index] to match them by "
                    "their labels, or y.to_numpy() to match them as they stand.")  # fmt: skip
        raise ValueError(message)
    if y is None:
        raise ValueError(
            _("There are no labels: y is None. If you read a file, name its column with label=...")
        )
    array = np.atleast_1d(samples.rectangular("y", y))
    if array.dtype.kind in "OUT":
        array = _of_one_type(np.asarray(y, dtype=object).reshape(array.shape))
    if array.dtype.kind != "U":
        samples.numbers("y", array)
    if len(array) != rows:
        message = _("X and y differ in length: X has {rows}, y has {labels}. Give one y for each row of X.")
        raise ValueError(f"{message.format(rows=rows, labels=len(array))} {transposing_hint()}")
    if array.size == rows:
        return samples.frozen(array.ravel())
    if array.dtype.kind == "U":
        raise ValueError(_("y has several columns of text. Give the one column that holds the labels."))
    return samples.frozen(array)


def transposing_hint() -> str:
    return _("If your samples are columns, as in MATLAB, transpose with .T.")


def _of_one_type(values: np.ndarray) -> np.ndarray:
    """NumPy alone would turn a NaN among words into a class called "nan"."""
    flat = values.ravel().tolist()
    kind = str if any(isinstance(value, str) for value in flat) else Real | np.bool_
    for position, value in enumerate(flat):
        if not isinstance(value, kind) or (isinstance(value, str) and not value.strip()):
            message = _(
                "y has {value} in {place}, which is missing or unlike the other labels. "
                "Give every row a label, all text or all numbers, or leave that row out."
            )
            place = samples.place((position * len(values) // len(flat),))
            raise ValueError(message.format(value=quoted(value), place=place))
    return np.array(flat).reshape(values.shape)


def classes_in(y: np.ndarray, task: str | None = None) -> np.ndarray | None:
    """The classes of a y that has been read, in order; None if it holds numbers to fit."""
    if task is not None and options.one_of("task", task, ("classify", "fit")) == "fit":
        if y.dtype.kind == "U":
            raise ValueError(_("task='fit' needs numbers, but y is text. Use task='classify'."))
        return None
    classes = np.unique(y) if y.ndim == 1 else _one_hot_classes(y)
    if classes is None:
        if task:
            message = _("y has several columns, but not exactly one 1 in each row. Leave task out to learn "
                        "each column by itself.")  # fmt: skip
            raise ValueError(message)
        return None
    if not task and y.ndim == 1 and y.dtype.kind in "iuf" and not _are_classes(classes, len(y)):
        return None
    if (y == y[0]).all():
        message = _("y has one class only, {label}. Give samples of at least two classes.")
        raise ValueError(message.format(label=quoted(y[0].tolist())))
    if y.dtype.kind == "f" and len(classes) > FEW and (classes % 1).any():
        message = _("y has {count} different fractions, which look like measurements. Give class labels.")
        raise ValueError(message.format(count=len(classes)))
    if len(classes) > MOST_CLASSES:
        message = _(
            "y has {count} classes; the limit is {most}. Check that y is the label column, not an ID."
        )
        raise ValueError(message.format(count=len(classes), most=MOST_CLASSES))
    return samples.frozen(classes)


def _one_hot_classes(y: np.ndarray) -> np.ndarray | None:
    on, off = y == 1, y.min()
    if off in (0, -1) and (on.sum(axis=1) == 1).all() and (y[~on] == off).all():
        return np.where(np.eye(y.shape[1]), 1, off).astype(y.dtype)
    return None


def _are_classes(values: np.ndarray, rows: int) -> bool:
    count = len(values)
    if (values % 1).any():
        return False
    consecutive = float(values[-1]) - float(values[0]) == count - 1
    repeated = rows >= count * (2 if consecutive else 4)
    if count <= 2 or (count <= SURELY_CLASSES and repeated):
        return True
    if count > FEW and not (consecutive and repeated):
        return False
    message = _(
        "y has {count} different whole numbers in {rows} rows, which could be classes or values to fit. "
        "Say which, with task='classify' or task='fit'."
    )
    raise ValueError(message.format(count=count, rows=rows))


def class_numbers(y: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """For each row of y, the position of its class."""
    found = np.full(len(y), -1)
    if y.shape[1:] == classes.shape[1:]:
        for position, label in enumerate(classes):
            found += (position + 1) * (y == label).reshape(len(y), -1).all(axis=1)
    if (found < 0).any():
        index = samples.first(found < 0)
        message = _("y has {label} in {place}, but the classes here are {classes}. Use those labels.")
        label, place = quoted(y[index].tolist()), samples.place(index)
        raise ValueError(message.format(label=label, place=place, classes=listed(classes.tolist())))
    return found
