"""Running a student's own update rule safely."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from nnkit.text import _, listed, quoted

Rule = Callable[..., Any]


def _own(value: Any) -> Any:
    if not isinstance(value, np.ndarray):
        return value
    return value.copy() if value.ndim else value.item()


def guarded(rule: Any, built_in: Rule, returns: int) -> Rule:
    """Wrap a rule that should return its first `returns` arguments, updated, as the built-in one does.

    It gets copies, so that `W += ...` cannot reach the data or an earlier model.
    """
    names = list(inspect.signature(built_in).parameters)
    try:
        inspect.signature(rule).bind(*names)
    except (TypeError, ValueError):
        message = _("rule is {rule}. Give a function of ({arguments}).")
        name = getattr(rule, "__name__", rule)
        raise ValueError(message.format(rule=quoted(name), arguments=", ".join(names))) from None

    def checked(*arguments: Any) -> Any:
        result = rule(*(_own(value) for value in arguments))
        parts = result if isinstance(result, tuple | list) and returns > 1 else (result,)
        shapes, needed = [np.shape(part) for part in parts], [np.shape(part) for part in arguments[:returns]]
        if shapes != needed:
            message = _(
                "rule must return {names}, with shapes {needed}, but gave {given}. Check its return line."
            )
            given = "None" if result is None else listed(shapes)
            raise ValueError(
                message.format(names=", ".join(names[:returns]), needed=listed(needed), given=given)
            )
        arrays = tuple(np.array(part, dtype=float) for part in parts)
        return arrays if returns > 1 else arrays[0]

    return checked
