"""Every control of every demo, in the kernel: its slowest position, against a new pyplot figure."""

import contextlib
import gc
import io
import time
from functools import partial
from typing import Any

import matplotlib.pyplot as plt

from benchmarks.timing import best_time, duration, header, row
from nnkit.demos import Demo, Points
from nnkit.plots.style import styled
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


def with_pyplot(demo: Demo) -> None:
    """What `interact` and the inline backend do in the kernel."""
    with styled():
        figure, axes = plt.subplots(
            1, len(demo.stage.axes), figsize=demo.stage.picture.get_size_inches(), squeeze=False
        )
        demo.draw(*axes[0], **demo.values())
        figure.savefig(io.BytesIO(), format="png", bbox_inches="tight")
        plt.close(figure)


def main() -> None:
    plt.switch_backend("agg")
    gc.disable()  # a collection falls on any frame alike, and would pass for the slowest position
    header("Demo", "Each control at its slowest position", "pyplot, at the slowest of these")
    for lecture in LECTURES:
        with contextlib.redirect_stdout(io.StringIO()):
            found = demos_in(lecture)
        for demo in found:
            slowest = {}
            for name, control in demo.controls.items():
                start = control.value
                gc.collect()
                seconds, value = max(
                    ((move(demo, control, v), v) for v in positions(control)), key=lambda t: t[0]
                )
                control.value = value
                slowest[name] = seconds, best_time(partial(with_pyplot, demo), 2)
                control.value = start
            ours, theirs = max(slowest.values())
            times = ", ".join(f"{name} {seconds * 1000:.0f}" for name, (seconds, _theirs) in slowest.items())
            title = f"{lecture.name.partition('_')[0]} `{demo.draw.__qualname__.partition('.')[0]}`"
            row(title, f"{times} ms", f"{duration(theirs)}, {theirs / ours:.1f}x")
    gc.enable()


if __name__ == "__main__":
    main()
