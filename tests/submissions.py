"""Notebooks as students hand them in."""

import functools

import nbformat

from instructor import master
from instructor.refresh import LECTURES


@functools.cache
def _solutions(name):
    source = nbformat.read(master.find(name), as_version=4)
    return {
        cell.id: cell.source for cell in source.cells if cell.metadata.get("nbgrader", {}).get("solution")
    }


def notebook(name, student_id, solved=True, edition="", **answers):
    """The student copy, filled in from the master if `solved`. A keyword such as a3 replaces that cell."""
    solutions = _solutions(name)
    path = LECTURES / edition / "homework" / master.find(name).name
    copy = nbformat.read(path, as_version=4)
    for cell in copy.cells:
        source = solutions.get(cell.id, cell.source) if solved else cell.source
        source = source.replace('student_id = ""', f"student_id = {student_id!r}")
        cell.source = answers.get(cell.id.partition("-")[2], source)
    return copy
