"""A student's values as a hidden cell sees them: data is copied out, and the rest stays inside."""

import builtins
import operator
from collections import UserDict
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

    def call(self, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        reply = self._ask("call", function, arguments, keywords)
        for ours, theirs in zip(arguments, wire.unpack(reply["arguments"], self._stand_in), strict=True):
            _copy_into(ours, theirs)  # so that the cell sees what was changed in place
        for same in (arguments[place] for place in reply["same_as"]):
            if isinstance(same, list) or not self._as_lists:
                return same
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

    def _stand_in(self, kind: str, number: int) -> "_Object":
        return {"function": _Function, "frame": _Frame, "object": _Object}[kind](self, number)


class Names(UserDict):
    """A hidden cell's names. It may delete a student's function, to see whether another calls it."""

    def __init__(self, remote: Remote, names: dict[str, Any]) -> None:
        self.data, self._remote = names, remote
        self._taken: dict[str, _Function] = {}

    def __delitem__(self, name: str) -> None:
        if isinstance(value := self.data.pop(name), _Function):
            self._taken[name] = value
            self._remote.value("rebind", name)

    def __setitem__(self, name: str, value: Any) -> None:
        self.data[name] = value
        if name in self._taken:
            self._remote.value("rebind", name, self._taken.pop(name))

    def close(self) -> None:
        """Give them back."""
        while self._taken:
            self._remote.value("rebind", *self._taken.popitem())


def _copy_into(ours: Any, theirs: Any) -> None:
    if isinstance(ours, list) or (isinstance(ours, np.ndarray) and ours.ndim and ours.flags.writeable):
        ours[:] = theirs
    elif isinstance(ours, dict | set):
        ours.clear()
        ours.update(theirs)


def _as_lists(value: Any) -> Any:
    if isinstance(value, np.ndarray | _Frame):
        value = np.asarray(value).tolist()
    if isinstance(value, list | tuple | set):
        return list(map(_as_lists, value))
    return float(value) if isinstance(value, int) else value


class _Object:
    """It is never asked whether it equals something, since a student could make it always say yes."""

    def __init__(self, remote: Remote, number: int) -> None:
        self._remote, self._number = remote, number

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self._remote.value("attribute", self, name)

    def __len__(self) -> int:
        return int(self._remote.call(len, (self,), {}))

    def __bool__(self) -> bool:
        return bool(self._remote.call(bool, (self,), {}))

    def __getitem__(self, key: Any) -> Any:
        return self._remote.call(operator.getitem, (self, key), {})

    def __reduce__(self) -> tuple[Any, ...]:
        return wire.held, (self._number,)


class _Function(_Object):
    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._remote.call(self, arguments, keywords)


class _Frame(_Object):
    def __array__(self, *_arguments: Any, **_options: Any) -> np.ndarray:
        return np.asarray(self._remote.call(np.asarray, (self,), {}))
