"""grades.csv. The instructor types into it, so what they typed is read back before it is written again."""

import csv
import io
import itertools
from dataclasses import dataclass
from pathlib import Path

from instructor.grading.marker import Result
from instructor.grading.roster import ROUNDED_ID, Student, read_columns
from instructor.master import Master, Part
from nnkit.datasets import cells
from nnkit.homework.draw import standard_id

SHEET = "grades.csv"
FIXED = ["id", "name", "status", "total"]


@dataclass(frozen=True)
class Entered:
    """What the instructor has typed: marks, and any columns of their own."""

    columns: list[str]
    rows: dict[Student, dict[str, str]]

    def mark(self, student: Student, column: str) -> float | None:
        return cells.either_number(self.rows.get(student, {}).get(column, ""), ".")


def read_entered(
    path: Path, master: Master, students: list[Student], computed: dict[str, float | None]
) -> Entered:
    """`computed` has the last run's automatic marks, by "ID column". Any other was typed."""
    if not path.exists():
        return Entered([], {})
    header, body, (id_at, name_at) = read_columns(path)
    ours = [*FIXED, *(part.column for part in master.parts)]
    header = [name.lower() if name.lower() in ours else name for name in header]
    width = max(map(len, [header, *body.values()]))
    header = [
        name or f"column {cells.letter(at)}" for at, name in enumerate(header + [""] * (width - len(header)))
    ]
    if twice := [name for name in header if header.count(name) > 1]:
        raise ValueError(f"{path.name} has two columns headed {twice[0]}. Rename one of them.")
    most = {part.column: part.points for part in master.parts}
    automatic = [part.column for part in master.parts if not part.written]
    rows: dict[Student, dict[str, str]] = {}
    for number, row in body.items():
        student = _recognise(Student(*(row[at].removeprefix("'") for at in (id_at, name_at))), students)
        typed = {name: cell for name, cell in zip(header, row, strict=False) if cell and name not in FIXED}
        where = f"{path.name}, row {number}"
        for column in typed.keys() & most.keys():
            if (mark := cells.either_number(typed[column], ".")) is None or not 0 <= mark <= most[column]:
                raise ValueError(
                    f"{where}: {column} is {typed[column]}. Give a mark from 0 to {most[column]:g}."
                )
            if column in automatic and mark == computed.get(
                f"{student.id if student else ''} {column}", mark
            ):
                del typed[column]
        if typed and (student is None or student in rows):
            raise ValueError(
                f"{where} has entries of yours, but is not the one row of a student on the roster. "
                "Correct its ID, or move the row to another file."
            )
        if typed and student:
            rows[student] = typed
    return Entered(
        [name for name in header if name not in ours and any(name in row for row in rows.values())], rows
    )


def _recognise(saved: Student, students: list[Student]) -> Student | None:
    """A spreadsheet drops an ID's leading zeros when it saves, and turns a long one into 2.027E+11."""
    key = standard_id(saved.id)
    found = [student for student in students if standard_id(student.id) == key]
    found = found or [s for s in students if s.name == saved.name and s.id.lstrip("0") == key.lstrip("0")]
    if not found and ROUNDED_ID.fullmatch(key):
        found = [student for student in students if student.name == saved.name]
    return found[0] if len(found) == 1 else None


def marks(master: Master, student: Student, result: Result, entered: Entered) -> dict[str, float | None]:
    """Each question's mark, and the total. None is no mark, which is not the same as 0."""
    found = {}
    for part in master.parts:
        mark = entered.mark(student, part.column)
        found[part.column] = automatic_mark(part, result) if mark is None else mark
    return {"total": sum(filter(None, found.values())) if result.status == "graded" else None, **found}


def automatic_mark(part: Part, result: Result) -> float | None:
    return part.points * (not result.mistakes[part.column]) if part.column in result.mistakes else None


def write(path: Path, master: Master, results: dict[Student, Result], entered: Entered) -> Path | None:
    """Returns where the earlier sheet was put, if there was one and it differed."""
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(map(_inert, [*FIXED, *(part.column for part in master.parts), *entered.columns]))
    for student, result in results.items():
        numbers = [
            "" if mark is None else f"{mark:g}" for mark in marks(master, student, result, entered).values()
        ]
        own = [entered.rows.get(student, {}).get(column, "") for column in entered.columns]
        sheet.writerow(map(_inert, [*student, result.status, *numbers, *own]))
    content, earlier = (
        text.getvalue().encode("utf-8-sig"),
        None,
    )  # without the mark, Excel assumes its own locale
    if path.exists() and path.read_bytes() != content:
        names = (path.with_name(f"grades-earlier-{count}.csv") for count in itertools.count(1))
        earlier = path.rename(next(name for name in names if not name.exists()))
    path.write_bytes(content)
    return earlier


def _inert(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    return f"'{text}" if text.startswith(tuple("=+-@＝＋－＠")) and not cells.is_number(text) else text
