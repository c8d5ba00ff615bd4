"""A student's values as JSON, which runs no code. What is not plain data stays inside, under a number."""

from collections.abc import Callable, Collection, Iterator
from numbers import Number
from typing import Any

import numpy as np

from nnkit.homework.hints import Mistake

MOST_VALUES = 200_000
_CONTAINERS: dict[str, Any] = {"tuple": tuple, "set": set, "dict": dict, "list": list}
_held: list[Any] = []


def held(number: int) -> Any:
    return _held[number]


def hold(kind: str, value: Any) -> list[Any]:
    _held.append(value)
    return [kind, len(_held) - 1]


def pack(whole: Any) -> Any:
    budget = iter(range(MOST_VALUES))

    def packed(value: Any) -> Any:
        if next(budget, None) is None:
            raise Mistake("shape")
        if isinstance(value, np.generic):
            value = value.item()
        if value is None or isinstance(value, int | float | str):
            return value
        if value is Ellipsis:
            return ["gap"]
        if isinstance(value, complex):
            return ["complex", value.real, value.imag]
        if isinstance(value, Number):
            return float(value)  # type: ignore[arg-type]
        if hasattr(value, "__array__") and hasattr(value, "columns"):
            return hold("frame", value)
        if hasattr(value, "__array__") and not isinstance(value, type):
            array = np.asarray(value)
            if array.size > MOST_VALUES:
                raise Mistake("shape")
            content = packed(array.tolist())
            return ["array", content, array.dtype.name] if array.dtype.kind in "biufc" else content
        if isinstance(value, Collection | Iterator) and not isinstance(value, bytes):
            kind = next((kind.__name__ for kind in (tuple, set, dict) if isinstance(value, kind)), "list")
            return [kind, *map(packed, value.items() if isinstance(value, dict) else value)]
        return hold("function" if callable(value) else "object", value)

    return packed(whole)


def unpack(packed: Any, stand_in: Callable[[str, int], Any]) -> Any:
    """`stand_in` is given the kind and the number of something that stayed inside."""
    match packed:
        case ["gap"]:
            return ...
        case ["complex", real, imaginary]:
            return complex(real, imaginary)
        case ["function" | "frame" | "object" as kind, number]:
            return stand_in(kind, number)
        case ["array", content, dtype] if np.dtype(str(dtype)).kind in "biufc":
            return np.array(unpack(content, stand_in), str(dtype))
        case [kind, *items]:
            return _CONTAINERS[kind](unpack(item, stand_in) for item in items)
    return packed
