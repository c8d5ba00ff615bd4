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


def notebook(name, student_id, solved=True, edition="", course=LECTURES, **answers):
    """The student copy, filled in from the master if `solved`. A keyword such as a3 replaces that cell."""
    solutions = _solutions(name)
    copy = nbformat.read(course / edition / "homework" / master.find(name).name, as_version=4)
    for cell in copy.cells:
        source = solutions.get(cell.id, cell.source) if solved else cell.source
        source = source.replace('student_id = ""', f"student_id = {student_id!r}")
        cell.source = answers.get(cell.id.partition("-")[2], source).replace("SOLVED", source)
    return copy


def cell_with(book, text):
    """The last cell that has this ID, or this in its source."""
    return [cell for cell in book.cells if cell.id == text or text in cell.source][-1]


def extended(book, *sources, after=None):
    place = book.cells.index(cell_with(book, after)) + 1 if after else len(book.cells)
    book.cells[place:place] = [nbformat.v4.new_code_cell(s) if isinstance(s, str) else s for s in sources]
    return book


def without_cell(book, text):
    book.cells.remove(cell_with(book, text))
    return book


def saved_with(book, text, printed=""):
    """As if that cell had been run, and had printed this."""
    output = nbformat.v4.new_output("stream", text=printed)
    cell_with(book, text).update(execution_count=1, outputs=[output])
    return book
