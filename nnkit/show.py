"""Tables and source code as notebook outputs."""

import html
import inspect
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np

from nnkit.text import _, number, vector


@dataclass(frozen=True, repr=False)
class Shown:
    """Rich text, with a plain form for terminals."""

    plain: str
    rich: str
    kind: str

    def __repr__(self) -> str:
        return self.plain

    def _repr_mimebundle_(self, **_options: object) -> dict[str, str]:
        return {self.kind: self.rich}


def source(*functions: Callable[..., object]) -> Shown:
    """The code that really runs, with highlighting."""
    code = "\n\n".join(textwrap.dedent(inspect.getsource(function)) for function in functions)
    return Shown(code, f"````python\n{code}````", "text/markdown")


def table(headers: Sequence[str], rows: Iterable[Iterable[object]], digits: int = 3) -> Shown:
    """Rows under their headers. Numbers are rounded to so many significant digits; text stays text."""
    cells = [list(map(str, headers)), *([_cell(value, digits) for value in row] for row in rows)]
    head, *body = (
        "".join(f'<{tag} style="text-align: center">{html.escape(cell)}</{tag}>' for cell in row)
        for tag, row in zip(["th", *["td"] * len(cells)], cells, strict=False)
    )
    lines = "".join(f"<tr>{row}</tr>\n" for row in body)
    # The class keeps MathJax from reading $...$ in a user's text as a formula.
    rich = (
        '<table class="mathjax_ignore" style="font-size: 14px">\n'
        f"<thead><tr>{head}</tr></thead>\n<tbody>\n{lines}</tbody></table>"
    )
    return Shown("\n".join(" | ".join(row) for row in cells), rich, "text/html")


def _cell(value: object, digits: int) -> str:
    if isinstance(value, np.ndarray | list | tuple):
        flat = np.ravel(value)
        if flat.dtype.kind in "iuf" and len(flat) != 1:
            return vector(flat, digits)
        return ", ".join(_cell(item, digits) for item in flat)
    if isinstance(value, bool | np.bool_):
        return _("yes") if value else _("no")
    if isinstance(value, Integral):
        return f"{int(value):,}".replace("-", "−")
    return number(value, digits) if isinstance(value, Real) else str(value)
