"""Reading an answer however it is written, and comparing it."""

from collections.abc import Collection, Iterator
from numbers import Number
from typing import Any

import numpy as np

from nnkit._text import _, number
from nnkit.homework.hints import Mistake

MOST_VALUES = 10_000


def plain(answer: Any) -> Any:
    """The answer as lists of Python numbers. None and "..." are gaps, and anything else becomes text."""
    budget = iter(range(MOST_VALUES))

    def convert(value: Any, depth: int) -> Any:
        if next(budget, None) is None or depth > 8:
            raise Mistake("shape")
        if hasattr(value, "__array__"):
            value = np.asarray(value)
            value = iter(np.asarray(value)) if value.ndim else value.item()
        if value is None or value is Ellipsis:
            return value and "..."
        if isinstance(value, Number) and not isinstance(value, complex):
            return float(value)  # type: ignore[arg-type]
        if isinstance(value, Collection | Iterator) and not isinstance(value, str | bytes | dict):
            return [convert(item, depth + 1) for item in value]
        return value[:200] if isinstance(value, str) else type(value).__name__

    try:
        return convert(answer, 0)
    except OverflowError:
        raise Mistake("not_numbers") from None


def name_of(error: BaseException) -> str:
    """The mistake that an exception in a student's function stands for."""
    if isinstance(error, Mistake):
        return error.name
    if isinstance(error, TypeError) and "UFuncOutputCasting" in type(error).__qualname__:
        return "truncated"  # as in whole_numbers += 0.5
    return "blank" if isinstance(error, NotImplementedError) else "raises"


def flat(answer: Any) -> list[Any]:
    return [value for part in answer for value in flat(part)] if isinstance(answer, list) else [answer]


def complete(answer: Any) -> Any:
    """The plain answer, if it is all finite numbers."""
    values = flat(answer := plain(answer))
    if None in values or "..." in values:
        raise Mistake("blank")
    if not all(isinstance(value, float) and np.isfinite(value) for value in values):
        raise Mistake("not_numbers")
    return answer


def layout(answer: Any) -> Any:
    """How the numbers are nested. A list of one item counts as that item."""
    if not isinstance(answer, list):
        return ()
    return layout(answer[0]) if len(answer) == 1 else [layout(part) for part in answer]


def same(one: Any, other: Any, tolerance: float = 1e-7) -> bool:
    """Whether two plain answers agree. None, for a call that failed, agrees only with None."""
    if one is None or other is None:
        return one is other
    return layout(one) == layout(other) and np.allclose(flat(one), flat(other), rtol=1e-7, atol=tolerance)


def array(answer: Any, *shape: int) -> np.ndarray:
    """The answer as an array of this shape, in which −1 is any length."""
    answer = complete(answer)
    while isinstance(answer, list) and len(answer) == 1:
        (answer,) = answer
    try:
        is_table = len(shape) == 2 and isinstance(answer, list)
        values = np.array(list(map(flat, answer)) if is_table else flat(answer))  # a row may be (w, b)
        fitted = values.reshape(shape)
        if fitted.size and values.squeeze().shape == fitted.squeeze().shape:
            return fitted
    except ValueError:
        pass
    if len(shape) < 2:
        raise Mistake("shape", _("Numbers needed: {count}.").format(count=(*shape, 1)[0]))
    message = _("Give {rows} rows of {columns}.") if shape[0] > 0 else _("Give rows of {columns}.")
    raise Mistake("shape", message.format(rows=shape[0], columns=shape[1]))


def pair(answer: Any) -> list[Any]:
    parts = complete(answer)
    if not isinstance(parts, list) or len(parts) != 2:
        raise Mistake("shape", _("Give the two parts that the question names."))
    return parts


def told_from(value: float, other: float, digits: int = 3) -> str:
    """The value, with as many digits as it takes not to look like the other."""
    while digits < 17 and number(value, digits) == number(other, digits):
        digits += 1
    return number(value, digits)


def keep_within(values: np.ndarray, most: float, whole: bool = False) -> None:
    if np.abs(values).max() > most:
        raise Mistake("outside_limits", _("No number may be larger in size than {most:g}.").format(most=most))
    if whole and (values % 1).any():
        raise Mistake("outside_limits", _("Only whole numbers are allowed."))
