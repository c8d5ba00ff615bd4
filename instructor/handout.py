"""The students' copy of a master, made by nbgrader's own steps."""

import copy
import logging
from typing import Any

import nbformat
from nbgrader import utils
from nbgrader.preprocessors import ClearHiddenTests, ClearMarkScheme, ClearSolutions, LockCells

from instructor.grading.inside import statements
from instructor.refresh import METADATA, clear_outputs

MASTER_ONLY = "master-only"  # the tag of a cell that neither students nor the marking get
PROMPT = "*Double-click here, click in the box that opens, and write your answer.*"
_GONE = "\0"


def is_test(cell: Any) -> bool:
    return bool(utils.is_grade(cell) and not utils.is_solution(cell) and cell.cell_type == "code")


def shared_cells(master: Any) -> list[Any]:
    return [cell for cell in master.cells if MASTER_ONLY not in cell.metadata.get("tags", [])]


def student_copy(master: Any) -> Any:
    """Without solutions, mark schemes or outputs. A test is hidden whole, unless it marks a hidden part."""
    notebook = nbformat.v4.new_notebook(metadata=METADATA)
    for number, cell in enumerate(copy.deepcopy(shared_cells(master)), 1):
        if is_test(cell) and "BEGIN HIDDEN TESTS" not in cell.source:
            continue
        try:
            cell.source = _without_solution(cell)
            for step in (ClearHiddenTests, ClearMarkScheme, LockCells):
                _apply(step(), cell)
        except RuntimeError as error:
            raise ValueError(f"Cell {number} of the master: {' '.join(str(error).split())}") from None
        for name in list(cell.get("attachments", ())):
            if f"attachment:{name.replace(' ', '%20')}" not in cell.source.replace(" ", "%20"):
                del cell.attachments[name]  # it belonged to the solution
        cell.setdefault("id", f"cell-{number}")
        notebook.cells.append(cell)
    clear_outputs(notebook)
    return notebook


def _apply(step: Any, cell: Any) -> Any:
    step.log = logging.Logger("unheard", logging.CRITICAL)  # it raises what it logs
    return step.preprocess_cell(cell, {"language": "python"}, 0)[0]


def _without_solution(cell: Any) -> str:
    """nbgrader's stub takes its place, unless the author has left a `...` to fill in, or nothing was cut."""

    def cleared(**stub: Any) -> str:
        return _apply(ClearSolutions(text_stub=PROMPT, **stub), copy.deepcopy(cell)).source

    bare = "\n".join(line for line in cleared(code_stub={"python": _GONE}).split("\n") if _GONE not in line)
    if cell.cell_type != "code" or not utils.is_solution(cell):
        return bare.strip()
    try:
        left = statements.split(bare)
        is_enough = any("..." in part.source for part in left) or left == statements.split(cell.source)
    except SyntaxError:
        is_enough = False
    return (bare if is_enough else cleared()).strip()
