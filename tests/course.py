"""The lectures, as the tests see them."""

import ast
import contextlib
import functools
from pathlib import Path

import nbformat

from instructor.refresh import lectures
from nnkit.demos import Demo

ROOT = Path(__file__).parents[1]
LECTURES = lectures()


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


def run_here(path, edit=str):
    """Run a notebook in this process, after an edit to its code. Returns what it shows, and its names."""
    names, shown = {}, []
    for cell in cells(path, "code"):
        body = ast.parse(edit(cell.source)).body
        last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.parse("None", mode="eval").body
        with contextlib.chdir(path.parent):
            exec(compile(ast.Module(body, []), path.name, "exec"), names)
            shown.append(eval(compile(ast.Expression(last), path.name, "eval"), names))
    return shown, names


@functools.cache
def demos_in(path):
    return [value for value in run_here(path)[0] if isinstance(value, Demo)]
