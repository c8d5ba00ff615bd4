"""A student's values as a hidden cell sees them: data is copied out, and the rest stays inside."""

import builtins
from typing import Any

import numpy as np

from instructor.grading.inside import wire
from instructor.grading.session import Reply, Session
from nnkit.homework.hints import Mistake, hints


class Remote:
    """With `as_lists`, each number arrives as a float, and each array, tuple or set as a list."""

    def __init__(self, session: Session, as_lists: bool = False) -> None:
        self._session, self._as_lists = session, as_lists
        self.trouble = ""
        self.raised: Exception | None = None  # the last error of the student's code

    def value(self, *request: Any) -> Any:
        return self._unpack(self._ask(*request)["value"])

    def call(self, function: "_Object", arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        reply = self._ask("call", function, arguments, keywords)
        for ours, theirs in zip(arguments, wire.unpack(reply["arguments"], self._stand_in), strict=True):
            if isinstance(ours, list) or (
                isinstance(ours, np.ndarray) and ours.ndim and ours.flags.writeable
            ):
                ours[:] = theirs  # so that the cell sees what was changed in place
        return self._unpack(reply["value"])

    def _ask(self, *request: Any) -> Reply:
        reply = self._session.ask(*request)
        self.trouble = self.trouble or str(reply.get("trouble", ""))
        if "mistake" not in reply:
            return reply
        mistake = reply["mistake"] if str(reply["mistake"]) in hints() else "wrong"
        kind = vars(builtins).get(str(reply.get("error")))
        if mistake == "raises" and isinstance(kind, type) and issubclass(kind, Exception):
            self.raised = kind.__new__(kind)  # a test may expect, say, a ValueError
            raise self.raised
        raise Mistake(mistake)

    def _unpack(self, packed: Any) -> Any:
        value = wire.unpack(packed, self._stand_in)
        return _as_lists(value) if self._as_lists else value

    def _stand_in(self, number: int, is_function: bool) -> "_Object":
        return (_Function if is_function else _Object)(self, number)


def _as_lists(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple | set):
        return list(map(_as_lists, value))
    return float(value) if isinstance(value, int) else value


class _Object:
    def __init__(self, remote: Remote, number: int) -> None:
        self._remote, self._number = remote, number

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._remote.value("attribute", self, name)

    def __reduce__(self) -> tuple[Any, ...]:
        return wire.held, (self._number,)


class _Function(_Object):
    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._remote.call(self, arguments, keywords)
