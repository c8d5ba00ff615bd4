"""The class list, as a teacher types it or as Moodle or Canvas exports it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from nnkit.datasets._reader import cells
from nnkit.datasets._reader.sheets import open_sheet
from nnkit.homework.draw import standard_id

# The headings of each kind of column, the surest first, without spaces or capitals.
_HEADINGS = {
    "id": ["sisuserid|idnumber|student_?(id|number)|学号.*", "id"],
    "name": ["(student|full)?_?name|student|(学生)?姓名|全名"],
    "first name": ["(first|given)_?name|名字?"],
    "last name": ["(last|family)_?name|surname|姓氏?"],
    "participant": ["identifier"],  # Moodle's grading worksheet
    "login": ["sisloginid"],  # Canvas, whose own number is headed ID
    "email": ["email(address)?"],
}

ROUNDED_ID = re.compile(r"\d([.,]\d+)?[eE]\+\d+")  # what a spreadsheet makes of a long number


@dataclass(frozen=True)
class Student:
    id: str
    name: str = field(compare=False)
    number: str = field(default="", compare=False)  # the platform's own, which it puts in files' names
    knows_id: bool = field(default=True, compare=False)  # or else `id` is only the platform's


@dataclass(frozen=True)
class Roster:
    rows: dict[int, list[str]]  # all of them, by their numbers in a spreadsheet
    top: int  # the header's
    students: dict[int, Student]


def columns_of(header: list[str]) -> dict[str, int]:
    """The place of each kind of column that the header has; or of none, unless it can tell students apart."""
    keys, found = list(map(standard_id, header)), {}
    for kind, patterns in _HEADINGS.items():
        if places := [
            at for pattern in patterns for at, key in enumerate(keys) if re.fullmatch(pattern, key)
        ]:
            found[kind] = places[0]
    if "login" in found and "id" in keys:
        found["participant"] = keys.index("id")
    return (
        found
        if found.keys() & {"id", "participant", "email"} and found.keys() & {"name", "last name"}
        else {}
    )


def read_roster(path: Path) -> Roster:
    try:
        sheet = open_sheet(path)
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None
    rows = {n: [c if isinstance(c, str) else cells.text(c) for c in row] for n, row in sheet.rows.items()}
    if (top := next((number for number, row in rows.items() if columns_of(row)), None)) is None:
        raise ValueError(f"{path.name} needs a header with the columns id and name, or 学号 and 姓名.")
    found = {
        number: _student(row, rows[top], f"{path.name}, row {number}")
        for number, row in rows.items()
        if number > top and row != rows[top]
    }
    students = {number: student for number, student in found.items() if student}
    if twice := [key for key, n in Counter(standard_id(s.id) for s in students.values()).items() if n > 1]:
        raise ValueError(f"{path.name} has the ID {twice[0]} more than once. Keep one row for each student.")
    if not students:
        raise ValueError(f"{path.name} has no students under its header. Add a row for each.")
    return Roster(rows, top, students)


def _student(row: list[str], header: list[str], where: str) -> Student | None:
    columns = columns_of(header)
    said = dict.fromkeys(_HEADINGS, "") | {
        kind: cells.text(row[at]) for kind, at in columns.items() if at < len(row)
    }
    first, last, own_id = said["first name"], said["last name"], said["id"].removeprefix("'")
    is_chinese = re.fullmatch("[一-鿿]+", last + first)
    name = said["name"] or (last + first if is_chinese else f"{first} {last}".strip())
    number = "".join(re.findall(r"\d+$", said["participant"]))
    student_id = own_id or number or said["email"]
    if "login" in columns and (not number or (not own_id and name in ("Student, Test", "Test Student"))):
        return None  # Canvas's rows of points and of posting policies, and its pretended student
    if not name and not re.fullmatch(r"[A-Za-z\d_.-]*\d[A-Za-z\d_.-]*", student_id):
        return None  # a remark or a total
    if not student_id:
        raise ValueError(f"{where}: {name} has no ID. Fill it in, or delete the row.")
    if ROUNDED_ID.fullmatch(student_id):
        raise ValueError(f"{where}: a spreadsheet has rounded the ID to {student_id}. Store IDs as text.")
    if any(row[len(header) :]):
        raise ValueError(f"{where} has more cells than the header. Put the name in quotation marks.")
    return Student(
        student_id, name, number, knows_id=bool(own_id) and columns["id"] != columns.get("participant")
    )
