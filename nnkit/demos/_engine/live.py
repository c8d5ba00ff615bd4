"""The one engine behind every demo: controls in, a picture and a status line out."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import ipywidgets
import traitlets

from nnkit._input import options
from nnkit._text import _, quoted, wrapped
from nnkit.cli.saving import STILL_PICTURE
from nnkit.demos._engine import cleanup
from nnkit.demos._engine.controls import Choice, Slider, Stepper
from nnkit.demos._engine.points import Points
from nnkit.demos._engine.screen import Frame, Screen
from nnkit.demos._engine.stage import Stage
from nnkit.plots.picture import DPI, Size
from nnkit.plots.style import styled

FRAMES_KEPT = 64  # of those drawn ahead, at about 60 kB each


def live(
    draw: Callable[..., object],
    *,
    panels: int = 1,
    size: Size | None = None,
    ahead: bool = False,
    **controls: Any,
) -> "Demo":
    """A picture that follows its controls.

    `draw` gets one empty matplotlib Axes for each panel, then each control's value by its keyword. Text that
    it returns is the status line. Frames are quickest while the axes keep their limits and labels.

    With `ahead`, the positions near the control in hand are drawn before they are reached. Use it if `draw`
    depends on its arguments alone and changes nothing else.
    """
    if any(isinstance(option, ipywidgets.Widget) for option in (panels, size, ahead)):
        raise ValueError(_("panels, size and ahead are options of live. Give your control another name."))
    for name, control in controls.items():
        if not (isinstance(control, ipywidgets.Widget) and control.has_trait("value")):
            message = _("{name} is {value}, not a control. Give slider(...), or another widget with a value.")
            raise ValueError(message.format(name=name, value=quoted(control)))
        if ahead and not isinstance(control, Slider | Choice | Stepper | Points):
            message = _("ahead=True needs a slider, choice or stepper, which {name} is not. Leave ahead out.")
            raise ValueError(message.format(name=name))
    panels = options.whole("panels", panels, least=1, most=4)
    try:
        inspect.signature(draw).bind(*range(panels), **controls)
    except TypeError:
        axes = ["ax"] if panels == 1 else [f"ax{index + 1}" for index in range(panels)]
        message = _("draw does not fit the controls. Give a function of ({arguments}).")
        raise ValueError(message.format(arguments=", ".join([*axes, *controls]))) from None
    return Demo(draw, panels, size or (6.4 if panels == 1 else 8.5, 3.7), ahead, controls)


class Demo(ipywidgets.VBox):
    """A widget made by `live`. `controls` holds its controls by keyword, and `status` is its status line."""

    def __init__(
        self, draw: Callable[..., object], panels: int, size: Size, ahead: bool, controls: dict[str, Any]
    ) -> None:
        self.draw, self.controls = draw, controls
        self._indexed = {
            name: getattr(control, "slider", control)
            for name, control in controls.items()
            if ahead and not isinstance(control, Points)
        }
        self._frame_at = lru_cache(FRAMES_KEPT)(self._draw_at)
        self.screen = Screen(
            size=[round(inches * DPI) for inches in size],
            controls=[control.model_id for control in self._indexed.values()],
        )
        super().__init__([ipywidgets.HBox(list(controls.values())).add_class("nnkit-controls"), self.screen])
        self.add_class("nnkit-demo")
        cleanup.replace_earlier_runs(self)
        with styled():
            self.stage = Stage(panels, size)
        self._points = next((control for control in controls.values() if isinstance(control, Points)), None)
        if self._points is not None:
            traitlets.link((self._points, "value"), (self.screen, "points"))
        for control in controls.values():
            control.observe(self.refresh, "value")
        self.screen.on_msg(self._answer)
        self.refresh()

    @property
    def status(self) -> str:
        return self.screen.frame["status"]

    def values(self) -> dict[str, Any]:
        """The keyword arguments that `draw` gets now."""
        return {
            name: control.arrays() if isinstance(control, Points) else control.value
            for name, control in self.controls.items()
        }

    def refresh(self, _change: object = None) -> None:
        """Draw a frame. This is synchronous, so the browser merges the moves that are made meanwhile."""
        positions = [control.index for control in self._indexed.values()]
        if self._points is not None and self._points.value != self.screen.frame.get("points"):
            self._frame_at.cache_clear()
        try:
            self.screen.frame = self._frame_at(*positions) if positions else self._frame(self.values(), [])
        except Exception as error:
            self.screen.frame = self._failure(error, positions)  # JupyterLab hides a callback's exception
            raise
        if self._points is not None:
            self.screen.board = self._points.board(self.stage.axes[0])

    def _frame(self, values: dict[str, Any], positions: list[int]) -> Frame:
        with styled():
            self.stage.clear()
            self._on_stage = positions
            result = self.draw(*self.stage.axes, **values)
            status = result if isinstance(result, str) else ""
            return self._framed(self.stage.frame(), status, positions)

    def _framed(self, image: str, status: str, positions: list[int]) -> Frame:
        points = [] if self._points is None else self._points.value
        return Frame(
            image=image, status=status, failed=not image, sharp=False, positions=positions, points=points
        )

    def _failure(self, error: Exception, positions: list[int]) -> Frame:
        return self._framed("", f"{type(error).__name__}: {error}", positions)

    def _draw_at(self, *positions: int) -> Frame:
        chosen = zip(self._indexed.items(), positions, strict=True)
        values = {name: control.options[index][1] for (name, control), index in chosen}
        return self._frame(self.values() | values, list(positions))

    def _answer(self, _screen: Screen, request: dict[str, Any], _buffers: object) -> None:
        """The browser asks for a frame ahead, or for a sharp copy of the present one."""
        if positions := request.get("positions"):
            try:
                self.screen.send(self._frame_at(*positions))
            except Exception as error:  # raised if the user gets there
                self.screen.send(self._failure(error, positions))
        elif not self.screen.frame["failed"]:
            with styled():
                image = self._present_stage().sharp_frame(min(request["pixel_ratio"], 3))
                self.screen.frame = self.screen.frame | {"image": image, "sharp": True}

    def _present_stage(self) -> Stage:
        if self._on_stage != self.screen.frame["positions"]:
            self._frame(self.values(), self.screen.frame["positions"])
        return self.stage

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, with a still picture for readers who have no kernel."""
        settings = [
            f"{control.description}: {getattr(control, 'label', control.value)}"
            for control in self.controls.values()
            if getattr(control, "description", "")
        ]
        note = "   ".join([*settings, _("(Run this cell to get the controls.)")])
        letters = self.screen.size[0] // 8
        status = [part for line in self.status.splitlines() for part in wrapped(line, letters - 6)]
        with styled():
            still, metadata = self._present_stage().still(status, wrapped(note, letters))
        return super()._repr_mimebundle_(**kwargs) | still | {"text/plain": repr(self)}, metadata | {
            STILL_PICTURE: True
        }

    def __repr__(self) -> str:
        return f"Demo: {self.status}"

    def close(self) -> None:
        """Let go of the controls, which may live on, and of the picture: `Out` keeps the demo for ever."""
        if self.comm is not None:
            for control in self.controls.values():
                with suppress(ValueError):
                    control.unobserve(self.refresh, "value")
            self._frame_at.cache_clear()
            self.screen.frame = self.screen.frame | {"image": ""}
            for name in ("draw", "stage"):
                self.__dict__.pop(name, None)
        super().close()
