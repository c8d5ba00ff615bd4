"""An assignment's master: a notebook in nbgrader's format, with the solutions and the hidden cells."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat

from instructor.grading.inside import statements
from instructor.grading.inside.statements import ANY_NAME, Statement
from instructor.grading.notebooks import Cell, Notebook

MASTERS = Path(__file__).parent / "masters"
SHEET_COLUMNS = ["id", "name", "status", "total", "adjust", "comment", "recheck", "stamp"]
_CHECK = re.compile(r"\w+\.check\((\d+)\)")


@dataclass(frozen=True)
class Part:
    """A column of the grade sheet. `source` is its hidden cell, or a written question's model answer."""

    column: str
    points: float
    written: bool
    source: str
    answer_cells: frozenset[str]  # the IDs of the cells that the answer belongs in
    # Of an automatic question:
    answers: tuple[str, ...] = ()  # the student's names that the hidden cell needs
    prelude: str = ""  # the statements of the master's earlier cells that it needs
    check: int | None = None  # the number of its self-check
    later_cells: frozenset[str] = frozenset()
    # Of a written one:
    question: Cell | None = None


@dataclass(frozen=True)
class Master:
    name: str
    path: Path
    setup: str  # the first locked cell, which runs before the student's code
    parts: tuple[Part, ...]
    given: tuple[Cell, ...]  # every cell as students get it, in any edition
    blanks: frozenset[str]  # the sources of those that are for answers
    solved: Notebook  # as a student with the master's solutions would hand it in

    @property
    def title(self) -> str:
        """hw1; but quiz_week2 in full, since quiz_week1 is a quiz too."""
        return self.name if re.fullmatch(r"hw\d+", self.name) else self.path.stem

    @property
    def automatic(self) -> list[Part]:
        return [part for part in self.parts if not part.written]

    @property
    def points(self) -> float:
        return sum(part.points for part in self.parts)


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


def load(path: Path) -> Master:
    from instructor import handout  # nbgrader is slow to import, and the marking's processes do without
    from instructor.refresh import LECTURES

    notebook = nbformat.read(path, as_version=4)
    for number, cell in enumerate(cells := handout.shared_cells(notebook), 1):
        cell.setdefault("id", f"cell-{number}")
    given = handout.student_copy(notebook).cells
    setup = next(
        (c.source for c in given if c.cell_type == "code" and _is(c, "locked") and not _is(c, "grade")), ""
    )
    for translated in LECTURES.glob(f"*/homework/{path.name}"):
        given += nbformat.read(translated, as_version=4).cells
    graded = [
        place
        for place, cell in enumerate(cells)
        if (_is(cell, "grade") or _is(cell, "task")) and cell.metadata.nbgrader.get("points")
    ]
    columns = _columns([Cell.of(cells[place]).id for place in graded], path)
    try:
        parts = tuple(
            (_test if handout.is_test(cells[place]) else _written)(column, cells, place)
            for column, place in zip(columns, graded, strict=True)
        )
    except SyntaxError as error:
        raise ValueError(f"{path.name} has a line that is not Python: {(error.text or '').strip()}") from None
    solved = [Cell.of(cell | {"execution_count": None}) for cell in cells if not handout.is_test(cell)]
    return Master(
        name=short_name(path),
        path=path.resolve(),
        setup=setup,
        parts=parts,
        given=tuple(map(Cell.of, given)),
        blanks=frozenset(cell.source for cell in given if _is(cell, "solution")),
        solved=Notebook(tuple(solved)),
    )


def _is(cell: Any, kind: str) -> bool:
    return bool(cell.metadata.get("nbgrader", {}).get(kind))


def _columns(grade_ids: list[str], path: Path) -> list[str]:
    """What follows each ID's last hyphen, or the whole IDs if those would be confused."""
    for columns in ([grade_id.rpartition("-")[2] for grade_id in grade_ids], grade_ids):
        if columns and len({*map(str.lower, columns)} - {"", *SHEET_COLUMNS}) == len(columns):
            return columns
    raise ValueError(f"{path.name} needs graded cells with distinct IDs, such as hw7-q1 and hw7-q2.")


def _written(column: str, cells: list[Any], place: int) -> Part:
    cell, before = cells[place], cells[place - 1]
    asks_itself = _is(cell, "task") or not place or before.cell_type != "markdown" or _is(before, "solution")
    model = f"```python\n{cell.source}\n```" if cell.cell_type == "code" else cell.source
    return Part(
        column,
        cell.metadata.nbgrader.points,
        written=True,
        source=re.sub(r"(?m)^.*(BEGIN|END) (SOLUTION|MARK SCHEME).*$", "", model),
        answer_cells=frozenset([Cell.of(cell).id]),
        question=None if asks_itself else Cell.of(before),
    )


def _test(column: str, cells: list[Any], place: int) -> Part:
    """Work back from the hidden cell to what it needs: answers, and statements of the master's own."""
    test, code = cells[place], [cell for cell in cells[:place] if cell.cell_type == "code"]
    if re.search(r"(?m)^\s*###\s*(HASHED )?AUTOTEST", test.source):
        raise ValueError(f"The test {column} uses nbgrader's AUTOTEST. Write it with assert.")
    unscored = [c for c in cells[place:] if _is(c, "grade") and not c.metadata.nbgrader.get("points")]
    earlier = [(cell, part) for cell in [*unscored, *code] for part in statements.split(cell.source)]
    modules = {name for _cell, part in earlier if part.is_import for name in part.binds}
    needed: set[str] = set()
    for part in reversed(statements.split(test.source)):
        needed = needed - part.binds | part.reads
    prelude: list[Statement] = []
    answers: dict[str, str] = {}  # the ID of the cell that gives it
    for cell, part in reversed(earlier):
        wanted = (part.binds | part.changes) & (needed - {"student_id"} | {ANY_NAME})
        if _is(cell, "solution") and not part.is_import:
            answers |= dict.fromkeys(wanted := wanted - modules - {ANY_NAME}, Cell.of(cell).id)
            needed -= wanted
        elif wanted and not _CHECK.fullmatch(part.source) and not _tests(cell, part):
            prelude.insert(0, part)
            needed = needed - part.binds | part.reads
    check = _CHECK.fullmatch(code[-1].source.strip()) if code else None
    return Part(
        column,
        test.metadata.nbgrader.points,
        written=False,
        source=test.source,
        answer_cells=frozenset(answers.values()),
        answers=tuple(sorted(answers)),
        prelude="\n".join(part.source for part in prelude),
        check=int(check[1]) if check else None,
        later_cells=frozenset(Cell.of(cell).id for cell in cells[place:]),
    )


def _tests(cell: Any, part: Statement) -> bool:
    """Such as `np.testing.assert_allclose(...)` in an earlier test, which must not cost this one's marks."""
    return (
        _is(cell, "grade")
        and "assert" in part.source
        and not (part.is_import or part.source.startswith("def "))
    )
