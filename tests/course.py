"""The lectures, as the tests see them."""

import ast
import functools
from pathlib import Path

import nbformat

from instructor.refresh import lectures
from nnkit.demos import Demo

ROOT = Path(__file__).parents[1]
LECTURES = lectures()


def cells(path, kind):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == kind]


@functools.cache
def demos_in(path):
    """Run a lecture in this process, and collect the demos that its cells show."""
    names, shown = {}, []
    for cell in cells(path, "code"):
        body = ast.parse(cell.source).body
        last = body.pop().value if isinstance(body[-1], ast.Expr) else ast.parse("None", mode="eval").body
        exec(compile(ast.Module(body, []), path.name, "exec"), names)
        shown.append(eval(compile(ast.Expression(last), path.name, "eval"), names))
    return [value for value in shown if isinstance(value, Demo)]
