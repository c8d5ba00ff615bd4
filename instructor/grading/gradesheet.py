"""grades.csv, edited in place: every row and column stays where it is, since a formula may point at it."""

import csv
import io
import itertools
import math
import re
from dataclasses import dataclass, field
from pathlib import Path

from instructor.grading.roster import ROUNDED_ID, Student, columns_of
from instructor.master import SHEET_COLUMNS, Master
from nnkit._output import tables
from nnkit.datasets._reader import cells, sheets
from nnkit.homework.draw import standard_id

SHEET = "grades.csv"
_ALSO_HEADED = {"comments": "comment", "feedback": "comment", "评语": "comment"}


@dataclass
class Sheet:
    rows: list[list[str]]
    columns: dict[str, int]  # the places of ours
    places: dict[Student, int] = field(default_factory=dict)

    def cells(self, student: Student) -> dict[str, str]:
        if student not in self.places:
            return {}
        return {column: self.rows[self.places[student]][at].strip() for column, at in self.columns.items()}

    def where(self, student: Student) -> str:
        return f"{SHEET}, row {self.places.get(student, 0) + 1}"

    def put(self, student: Student, values: dict[str, str]) -> None:
        if student not in self.places:
            self.places[student] = len(self.rows)
            self.rows.append([""] * len(self.rows[0]))
        for column, text in (values | {"id": inert(student.id), "name": inert(student.name)}).items():
            self.rows[self.places[student]][self.columns[column]] = text


def read(path: Path, master: Master, students: list[Student]) -> tuple[Sheet, set[str]]:
    """The sheet, or a new one; and those of our columns that it lacked."""
    ours = [*SHEET_COLUMNS[:4], *(part.column for part in master.parts), *SHEET_COLUMNS[4:]]
    rows, top = _rows(path) if path.exists() else ([list(ours)], 0)
    width, kinds = max(map(len, rows)), columns_of(rows[top])
    keys = [standard_id(name) for name in rows[top]]
    keys[kinds["id"]], keys[kinds["name"]] = "id", "name"
    if "comment" not in keys:
        keys = [_ALSO_HEADED.get(key, key) for key in keys]
    if twice := [column for column in ours if keys.count(standard_id(column)) > 1]:
        raise ValueError(f"{path.name} has two columns headed {twice[0]}. Rename one of them.")
    added = [column for column in ours if standard_id(column) not in keys]
    rows = [row + [""] * (width + len(added) - len(row)) for row in rows]
    rows[top][width:] = map(inert, added)
    places = {column: keys.index(standard_id(column)) for column in ours if column not in added}
    sheet = Sheet(rows, places | {column: width + at for at, column in enumerate(added)})
    for place in range(top + 1, len(rows)):
        saved_id, name = (rows[place][places[key]].strip().removeprefix("'") for key in ("id", "name"))
        student = _recognise(saved_id, name, students)
        if student and student not in sheet.places:
            sheet.places[student] = place
        elif student or (re.search(r"\d", saved_id) and any(rows[place][sheet.columns[c]] for c in ours[3:])):
            raise ValueError(
                f"{path.name}, row {place + 1} has entries of yours, but is not the one row of a student on "
                "the roster. Correct its ID, or move the row to another file."
            )
    return sheet, set(added)


def _rows(path: Path) -> tuple[list[list[str]], int]:
    """Every cell exactly as it was saved, and the place of the header."""
    try:
        text = re.sub(r'\A"?sep=."?\r?\n', "", sheets.decoded(path.read_bytes())[0])
        for separator in ",;\t":
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
            for top, row in enumerate(rows):
                if {"id", "name"} <= columns_of(row).keys():
                    return rows, top
    except (ValueError, csv.Error):
        pass
    raise ValueError(f"{path.name} must be saved as CSV, with the headings id and name. Save it so again.")


def _recognise(saved_id: str, name: str, students: list[Student]) -> Student | None:
    """A spreadsheet drops an ID's leading zeros when it saves, and turns a long one into 2.027E+11."""
    key = standard_id(saved_id)
    found = [student for student in students if standard_id(student.id) == key]
    found = found or [student for student in students if key and student.id.lstrip("0") == key.lstrip("0")]
    found = found or [student for student in students if key and student.number == key]
    if not found and (ROUNDED_ID.fullmatch(key) or not key):
        found = [student for student in students if name and student.name == name]
    found = found if len(found) == 1 else [student for student in found if student.name == name]
    return found[0] if len(found) == 1 else None


def write(path: Path, sheet: Sheet) -> Path | None:
    """Returns where the earlier sheet was put, if there was one and it differed."""
    content, earlier = as_csv(sheet.rows), None
    if path.exists() and path.read_bytes() != content:
        names = (path.with_name(f"grades-earlier-{count}.csv") for count in itertools.count(1))
        earlier = next(name for name in names if not name.exists())
        earlier.write_bytes(path.read_bytes())
    path.write_bytes(content)
    return earlier


def as_csv(rows: list[list[str]]) -> bytes:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue().encode("utf-8-sig", "replace")  # without the mark, Excel assumes its own locale


def inert(text: str) -> str:
    """A negative mark stays a number."""
    return text if cells.number(text) not in (None, math.inf) else tables.inert(text)
