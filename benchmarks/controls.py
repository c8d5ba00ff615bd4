"""Every control of every demo, in the kernel, at its slowest position."""

import contextlib
import gc
import io
import time
from typing import Any

from benchmarks.timing import header, row
from nnkit.demos import Demo, Points
from tests.lectures import LECTURES, demos_in, settings

MOST_POSITIONS = 60  # of a long stepper, spread over its range


def positions(control: Any) -> list[Any]:
    if isinstance(control, Points):
        return settings(control)
    values = [value for _name, value in getattr(control, "slider", control).options]
    return [*values[:: 1 + len(values) // MOST_POSITIONS], values[-1]]


def move(demo: Demo, control: Any, value: Any) -> float:
    """Seconds until the frame is ready, with no frame drawn ahead."""
    demo._frame_at.cache_clear()
    began = time.perf_counter()
    if control.value == value:
        demo.refresh()
    control.value = value
    return time.perf_counter() - began


def main() -> None:
    gc.disable()  # a collection falls on any frame alike, and would pass for the slowest position
    header("Demo", "Each control at its slowest position, in ms")
    for lecture in LECTURES:
        with contextlib.redirect_stdout(io.StringIO()):
            found = demos_in(lecture)
        for demo in found:
            slowest = {}
            for name, control in demo.controls.items():
                start = control.value
                gc.collect()
                slowest[name] = max(move(demo, control, value) for value in positions(control))
                control.value = start
            title = f"{lecture.name.partition('_')[0]} `{demo.draw.__qualname__.partition('.')[0]}`"
            row(title, ", ".join(f"{name} {seconds * 1000:.0f}" for name, seconds in slowest.items()))
    gc.enable()


if __name__ == "__main__":
    main()
