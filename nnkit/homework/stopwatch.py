"""Timing a notebook's cells, so that a self-check can tell of one that is too slow to mark."""

import re
from time import monotonic
from typing import Any

from nnkit._text import _

CELL_SECONDS = 10

_began: float | None = None  # when the running cell did
_slow: dict[str, tuple[str, float]] = {}  # the source and the seconds, by the cell's ID
_untold: set[str] = set()


def watch_cells() -> None:
    from IPython.core.getipython import get_ipython

    if shell := get_ipython():  # IPython registers a function once, however often it is asked to
        shell.events.register("pre_run_cell", _before)
        shell.events.register("post_run_cell", _after)


def _before(_cell: Any) -> None:
    global _began
    _began = monotonic()


def _after(result: Any) -> None:
    global _began
    if result and result.info:
        _slow.pop(cell := result.info.cell_id or result.info.raw_cell, None)
        if _running_for() > CELL_SECONDS and result.success:
            _slow[cell] = result.info.raw_cell, _running_for()
            _untold.add(cell)
    _began = None


def _running_for() -> float:
    return 0 if _began is None else monotonic() - _began


def warning_about(name: str) -> str:
    """Of the running cell, a slow one that has this name in it, or one that no check has yet told of."""
    times = [
        seconds
        for cell, (source, seconds) in _slow.items()
        if cell in _untold or re.search(rf"\b{name}\b", source)
    ]
    _untold.clear()
    if (longest := max([*times, _running_for()])) <= CELL_SECONDS:
        return ""
    message = _("A cell took {seconds:.1f} seconds, and the limit for marking is {most}. Make it quicker.")
    return message.format(seconds=longest, most=CELL_SECONDS)
