"""Running a student's own update rule safely."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from nnkit._text import _, listed, quoted

Rule = Callable[..., Any]


def guarded(rule: Any, built_in: Rule) -> Rule | None:
    return None if rule is None else Guarded(rule, list(inspect.signature(built_in).parameters))


class Guarded:
    """The rule must return W, and b if it takes one. It gets copies, so that `W += ...` can do no harm."""

    def __init__(self, rule: Any, names: list[str]) -> None:
        try:
            inspect.signature(rule).bind(*names)
        except (TypeError, ValueError):
            message = _("rule is {rule}. Give a function of ({arguments}).")
            name = getattr(rule, "__name__", rule)
            raise ValueError(message.format(rule=quoted(name), arguments=", ".join(names))) from None
        self._rule, self._returns = rule, [name for name in names if name in ("W", "b")]

    def __call__(self, *arguments: Any) -> Any:
        result = self._rule(*map(_own_copy, arguments))
        several = len(self._returns) > 1
        parts = result if several and isinstance(result, tuple | list) else (result,)
        shapes, needed = list(map(np.shape, parts)), list(map(np.shape, arguments[: len(self._returns)]))
        if shapes != needed:
            message = _(
                "rule must return {names}, with shapes {needed}, but gave {given}. Check its return line."
            )
            given = "None" if result is None else listed(shapes)
            raise ValueError(
                message.format(names=", ".join(self._returns), needed=listed(needed), given=given)
            )
        arrays = tuple(np.array(part, dtype=float) for part in parts)
        return arrays if several else arrays[0]

    def __getstate__(self) -> dict[str, Any]:
        """A lambda cannot be pickled, so the rule stays behind. The run has stored the steps that it made."""
        return vars(self) | {"_rule": cannot_replay}


def _own_copy(value: Any) -> Any:
    return value.copy() if np.ndim(value) else float(value)


def cannot_replay(*_arguments: Any) -> None:
    raise ValueError(
        _("This step was not stored, and your rule cannot make it again. Look at fewer epochs or samples.")
    )
