"""Tables and source code as notebook outputs."""

import ast
import html
import inspect
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np

from nnkit._input import options
from nnkit._text import _, in_full
from nnkit._training.steps import Step
from nnkit._training.stopping import StopReason
from nnkit.perceptron import Perceptron

MOST_ROWS, MOST_LETTERS = 1000, 100_000  # of a table; more would slow the notebook down
REMARK = re.compile(r'(?s)""".*?"""|# [^\n]*')  # a docstring or a comment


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
    """The code that really runs, with highlighting, and without the type annotations of its first line."""
    code = REMARK.sub(lambda found: _(found[0]), "\n\n".join(map(_unannotated, functions)))
    return Shown(code, f"````python\n{code}````", "text/markdown")


def _unannotated(function: Callable[..., object]) -> str:
    code = textwrap.dedent(inspect.getsource(function))
    definition = ast.parse(code).body[0]
    if not isinstance(definition, ast.FunctionDef) or definition.body[0].lineno == definition.lineno:
        return code
    for node in ast.walk(definition.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    body = code.splitlines(keepends=True)[definition.body[0].lineno - 1 :]
    return f"def {definition.name}({ast.unparse(definition.args)}):\n" + "".join(body)


def updates(steps: Iterable[Step[Perceptron]]) -> Shown:
    """A perceptron's steps as a table, to check a calculation by hand against."""
    options.instance("steps", steps, Iterable, "run.steps")
    seen = [_("sample x"), _("target y"), _("net input v"), _("output o")]
    headers = ["w", "b", *seen, _("new w"), _("new b")]
    rows = (
        (old.weights, old.bias, s.x, s.target, s.x @ old.weights + old.bias, s.output, new.weights, new.bias)
        for s in steps
        for old, new in [(s.before, s.after)]
    )
    return table(headers, rows)


def table(headers: Sequence[str], rows: Iterable[Iterable[object]], digits: int = 3) -> Shown:
    """Rows under their headers. Numbers are rounded to so many significant digits; text stays text."""
    cells, letters, note = [list(map(str, headers))], 0, ""
    for row in rows:
        if len(cells) > MOST_ROWS or letters > MOST_LETTERS:
            message = _("Only the first {count:,} rows are shown. Give a part to see others.")
            note = message.format(count=len(cells) - 1)
            break
        cells.append([_cell(value, digits) for value in row])
        letters += sum(len(cell) + 5 for cell in cells[-1])
    head, *body = (
        "".join(
            f'<{tag} style="text-align: center; padding-inline: 0.8em">{html.escape(cell)}</{tag}>'
            for cell in row
        )
        for tag, row in zip(["th", *["td"] * len(cells)], cells, strict=False)
    )
    lines = "".join(f"<tr>{row}</tr>\n" for row in body)
    # The class keeps MathJax from reading $...$ in a user's text as a formula.
    rich = (
        '<table class="mathjax_ignore" style="font-size: 14px">\n'
        f"<thead><tr>{head}</tr></thead>\n<tbody>\n{lines}</tbody></table>"
    )
    plain = "\n".join(" | ".join(row) for row in cells)
    if note:
        plain, rich = f"{plain}\n{note}", f"{rich}<p>{note}</p>"
    return Shown(plain, rich, "text/html")


def _cell(value: object, digits: int) -> str:
    if isinstance(value, list):
        return ", ".join(_cell(item, digits) for item in value) or _("none")
    if isinstance(value, np.ndarray | tuple):
        parts = [_cell(item, digits) for item in (value.ravel() if isinstance(value, np.ndarray) else value)]
        return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"
    if isinstance(value, StopReason):
        words = _("diverged"), _("converged"), _("cycle"), _("stalled"), _("max_epochs")
        return dict(zip(StopReason, words, strict=True))[value]
    if isinstance(value, bool | np.bool_):
        return _("yes") if value else _("no")
    if isinstance(value, Integral) and abs(int(value)) < 10**15:
        return f"{int(value):,}".replace("-", "−")
    return in_full(value, digits) if isinstance(value, Real) else str(value)
