"""The part of a demo that shows its picture and its status line, and takes the mouse."""

from pathlib import Path
from typing import Any, TypedDict

import anywidget
import traitlets

_HERE = Path(__file__).parent


class Frame(TypedDict):
    image: str  # a data URL, which browsers show sooner than a blob; empty if drawing failed
    status: str
    failed: bool
    sharp: bool  # drawn for a dense screen
    positions: list[int]  # each control's index, if frames are drawn ahead
    points: list[list[float]]  # as they had been dragged when it was drawn


class Screen(anywidget.AnyWidget):
    # As text: given paths, anywidget would watch the files of an editable install.
    _esm = "".join(
        (_HERE / f"{part}.js").read_text(encoding="utf-8") for part in ("ahead", "points", "screen")
    )
    _css = (_HERE / "screen.css").read_text(encoding="utf-8")

    frame: Any = traitlets.Dict().tag(sync=True)  # a Frame
    size = traitlets.List(traitlets.Int()).tag(sync=True)  # CSS pixels
    controls = traitlets.List(traitlets.Unicode()).tag(
        sync=True
    )  # their model IDs, if frames are drawn ahead

    # The browser edits the whole list, so a message that is merged with a later one loses nothing.
    points = traitlets.List(traitlets.List()).tag(sync=True)  # [x, y, label] in the data's units
    board = traitlets.Dict().tag(sync=True)  # where the points live and what may be done to them; {} if none
