"""Notebooks as students hand them in."""

import functools

import nbformat

from instructor import master


@functools.cache
def _texts(name):
    source = nbformat.read(master.find(name), as_version=4)
    return nbformat.writes(master.student_copy(source)), {cell.id: cell.source for cell in source.cells}


def notebook(name, student_id, solved=True, **answers):
    """The student copy, filled in from the master if `solved`. A keyword such as a3 replaces that cell."""
    blank, solutions = _texts(name)
    copy = nbformat.reads(blank, as_version=4)
    for cell in copy.cells:
        source = solutions[cell.id] if solved else cell.source
        source = source.replace('student_id = ""', f"student_id = {student_id!r}")
        cell.source = answers.get(cell.id.partition("-")[2], source)
    return copy
