"""A demo as other courses would build it: `interact`, and a new pyplot figure for each frame."""

import contextlib
import io
from typing import Any

import ipywidgets
import matplotlib.pyplot as plt

from nnkit.demos import Demo, Points
from nnkit.plots.style import styled
from tests.lectures import ROOT, run_here


def written_in(lecture: str, index: int) -> Demo:
    """A new copy of a demo that a notebook defines for itself."""
    with contextlib.redirect_stdout(io.StringIO()):
        shown, _names = run_here(ROOT / "notebooks" / f"{lecture}.ipynb")
    return [value for value in shown if isinstance(value, Demo)][index]


def with_interact(demo: Demo) -> None:
    """The same controls, the same training and the same picture, at the same size."""
    for control in demo.controls.values():
        control.unobserve(demo.refresh, "value")

    def draw(**_values: Any) -> None:
        with styled():
            size = demo.stage.picture.get_size_inches()
            _figure, axes = plt.subplots(1, len(demo.stage.axes), figsize=size, squeeze=False)
            status = demo.draw(*axes[0], **demo.values())
            plt.show()
        print(status)

    # `interact` has no way to drag points, so they stay where they start.
    movable = {name: control for name, control in demo.controls.items() if not isinstance(control, Points)}
    ipywidgets.interact(
        draw, **{name: getattr(control, "slider", control) for name, control in movable.items()}
    )
