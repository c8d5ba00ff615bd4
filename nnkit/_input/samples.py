"""Reading a user's X, or any other table of numbers, into a checked array."""

from operator import length_hint
from typing import Any

import numpy as np

from nnkit._text import _, listed, ngettext, quoted


def frozen(values: Any, dtype: type | None = None) -> np.ndarray:
    """A copy that cannot be changed."""
    array = np.array(values, dtype=dtype, order="C")
    array.setflags(write=False)
    return array


def place(index: tuple[int, ...]) -> str:
    """Where a value stands, in the numbers that index it."""
    if len(index) < 2:
        return _("row {row} (counting from 0)").format(row=index[0] if index else 0)
    return _("row {row}, column {column} (counting from 0)").format(row=index[0], column=index[1])


def first(flags: np.ndarray) -> tuple[int, ...]:
    """The index of the first True."""
    return tuple(int(i) for i in np.unravel_index(flags.argmax(), flags.shape))


def rectangular(name: str, values: Any) -> np.ndarray:
    """The values as a row or a table with at least one entry, whatever their type."""
    try:
        array = np.asarray(values)
    except ValueError:
        lengths = [1 if isinstance(row, str) else length_hint(row, 1) for row in values]
        row = next((row for row, length in enumerate(lengths) if length != lengths[0]), None)
        message = (
            _("{name} mixes single values and lists. Give a list of rows, with one value in each place.")
            if row is None
            else _("{name} is ragged: row 0 has length {first}, but row {row} has length {length}. "
                   "Give every row the same length.")
        )  # fmt: skip
        raise ValueError(
            message.format(name=name, first=lengths[0], row=row, length=lengths[row or 0])
        ) from None
    if array.ndim > 2:
        message = _("{name} has {count} dimensions. Give a table of rows: drop an outer list, or reshape it.")
        raise ValueError(message.format(name=name, count=array.ndim))
    if array.size == 0:
        message = (
            _("{name} has no rows. Give at least one.")
            if len(array) == 0
            else _("{name} has no columns. Give at least one.")
        )
        raise ValueError(message.format(name=name))
    return array


def numbers(name: str, values: Any) -> np.ndarray:
    """The values as a frozen array of finite floats."""
    array = rectangular(name, values)
    if array.dtype.kind not in "biuf":
        for index, value in np.ndenumerate(array):
            if array.dtype.kind in "cmM" or not _converts(value):
                message = _(
                    "{name} has {value} in {place}, which is not a real number. Correct or remove it."
                )
                raise ValueError(message.format(name=name, value=quoted(value), place=place(index)))
    table = frozen(array, float)
    # The sum of squares is quicker to find, and is finite unless a value is huge or not finite.
    if not np.isfinite(np.vdot(table, table)) and not np.isfinite(table).all():
        index = first(~np.isfinite(table))
        message = (
            _("{name} has a missing value (NaN) in {place}. Fill it in, or leave that row out.")
            if np.isnan(table[index])
            else _("{name} has an infinite value in {place}. Correct it, or leave that row out.")
        )
        raise ValueError(message.format(name=name, place=place(index)))
    return table


def _converts(value: Any) -> bool:
    try:
        float(value)
    except (TypeError, ValueError, OverflowError):
        return False
    return True


def column_names(X: Any) -> tuple[str, ...] | None:
    """The names of a data frame's columns, if they are distinct."""
    names = tuple(map(str, getattr(X, "columns", ())))
    return names if len(set(names)) == len(names) > 0 else None


def _are_positions(names: tuple[str, ...]) -> bool:
    return names == tuple(map(str, range(len(names))))


def inputs(X: Any, features: int | None = None, names: tuple[str, ...] | None = None) -> np.ndarray:
    """X with one sample a row. A flat list is one feature, or one sample if a model needs more features."""
    if hasattr(X, "feature_names"):
        raise ValueError(_("X is a whole Dataset. Give its parts, data.X and data.y."))
    table = numbers("X", X)
    if table.ndim < 2:
        table = table.reshape((-1, 1) if features in (None, 1) else (1, -1))
    if features is not None and table.shape[1] != features:
        message = ngettext(
            "X has {given} feature a sample, but the model needs {needed}. "
            "Give one row for each sample, with the columns that the model was made for.",
            "X has {given} features a sample, but the model needs {needed}. "
            "Give one row for each sample, with the columns that the model was made for.",
            table.shape[1],
        )
        raise ValueError(message.format(given=table.shape[1], needed=features))
    is_one_row = hasattr(X, "iloc") and X.ndim == 1 and table.shape[1] > 1  # as from frame.iloc[0]
    if names and (given := column_names(X.to_frame().T if is_one_row else X)):
        if set(given) == set(names):
            return frozen(table[:, [given.index(name) for name in names]])
        if not (_are_positions(given) or _are_positions(names)):
            message = _("X has the columns {given}, but the model was made for {names}. Give those columns.")
            raise ValueError(message.format(given=listed(given), names=listed(names)))
    return table
