"""An assignment's master: a notebook in nbgrader's format, with the solutions and the hidden cells."""

import ast
import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat

from instructor.refresh import LECTURES, METADATA, clear_outputs

MASTERS = Path(__file__).parent / "masters"
MASTER_ONLY = "master-only"  # the tag of a cell that neither students nor the marking get


@dataclass(frozen=True)
class Part:
    """A column of the grade sheet. `source` is its hidden cell, or a written question's model answer."""

    column: str
    grade_id: str
    points: float
    written: bool
    source: str
    answers: tuple[str, ...]  # the student's names that the hidden cell uses


@dataclass(frozen=True)
class Master:
    name: str
    path: Path
    setup: str  # the first locked cell, which runs before the student's code
    hidden_setup: str  # the hidden cells that carry no points
    parts: tuple[Part, ...]
    given: frozenset[str]  # every cell as students get it, in any edition
    blanks: frozenset[str]  # those of them that are for answers


def paths() -> list[Path]:
    return sorted(MASTERS.glob("*.ipynb"))


def find(assignment: str) -> Path:
    """A master by its short name, such as hw1, or by its path."""
    known = {short_name(path): path for path in paths()}
    path = known.get(assignment.lower(), Path(assignment))
    if not path.is_file():
        raise ValueError(
            f"There is no assignment {assignment}. Give one of {', '.join(known)}, or a master's path."
        )
    return path


def short_name(path: Path) -> str:
    return path.stem.partition("_")[0]


def student_copy(master: Any) -> Any:
    """The notebook without solutions, hidden cells or outputs."""
    from nbgrader import utils
    from nbgrader.preprocessors import ClearSolutions

    notebook = nbformat.v4.new_notebook(metadata=METADATA)
    for cell in copy.deepcopy(master.cells):
        hidden = utils.is_grade(cell) and not utils.is_solution(cell)
        if not hidden and MASTER_ONLY not in cell.metadata.get("tags", []):
            notebook.cells.append(cell)
    clear = ClearSolutions(
        code_stub={"python": "\0"}, text_stub="*Double-click here, and write your answer.*"
    )
    notebook, _resources = clear.preprocess(notebook, {})
    for cell in notebook.cells:
        cell.source = "\n".join(line for line in cell.source.split("\n") if line.strip() != "\0").strip()
        if utils.is_solution(cell):
            cell.metadata.deletable = False
    clear_outputs(notebook)
    return notebook


def load(path: Path) -> Master:
    from nbgrader import utils

    notebook = nbformat.read(path, as_version=4)
    given = student_copy(notebook).cells
    translated = [nbformat.read(copy, as_version=4) for copy in LECTURES.glob(f"*/homework/{path.name}")]
    given += [cell for copy in translated for cell in copy.cells]
    blanks = [cell for cell in given if utils.is_solution(cell)]
    asked = {name for cell in blanks if cell.cell_type == "code" for name in _defined_in(cell.source)}
    graded = [(cell, cell.metadata.nbgrader) for cell in notebook.cells if utils.is_grade(cell)]
    parts = tuple(
        Part(
            column=marks.grade_id.rpartition("-")[2],
            grade_id=marks.grade_id,
            points=marks.points,
            written=utils.is_solution(cell),
            source=cell.source,
            answers=() if utils.is_solution(cell) else tuple(sorted(asked & _names_in(cell.source))),
        )
        for cell, marks in graded
        if marks.points
    )
    if not parts or len({part.column for part in parts}) < len(parts):
        raise ValueError(f"{path.name} needs graded cells with distinct IDs, such as hw7-q1 and hw7-q2.")
    return Master(
        name=short_name(path),
        path=path.resolve(),
        setup=next((cell.source for cell in given if cell.cell_type == "code" and utils.is_locked(cell)), ""),
        hidden_setup="\n".join(cell.source for cell, marks in graded if not marks.points),
        parts=parts,
        given=frozenset(cell.source for cell in given),
        blanks=frozenset(cell.source for cell in blanks),
    )


def _defined_in(source: str) -> set[str]:
    body = ast.parse(source).body
    assigned = (target for node in body if isinstance(node, ast.Assign) for target in node.targets)
    functions = {node.name for node in body if isinstance(node, ast.FunctionDef)}
    return functions.union(*(_names_in(ast.unparse(target)) for target in assigned)) - {"student_id"}


def _names_in(source: str) -> set[str]:
    return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
