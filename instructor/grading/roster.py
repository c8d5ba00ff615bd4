"""The class list."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from nnkit.datasets import cells
from nnkit.datasets.sheets import open_sheet
from nnkit.homework.draw import standard_id

# For the ID and for the name, the headings that platforms use, the surest first.
_HEADINGS = [
    ["sisuserid|idnumber|student_?(id|number)|学号.*", "id"],
    ["(student|full)?_?name|student|(学生)?姓名", "lastname|surname"],
]

ROUNDED_ID = re.compile(r"\d([.,]\d+)?[eE]\+\d+")  # what a spreadsheet makes of a long number


class Student(NamedTuple):
    id: str
    name: str


def read_columns(path: Path) -> tuple[list[str], dict[int, list[str]], list[int]]:
    """The header of a table of students, the rows under it, and the places of the ID and the name."""
    try:
        rows = {number: list(map(cells.text, row)) for number, row in open_sheet(path).rows.items()}
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None
    for top, header in rows.items():
        keys = list(map(standard_id, header))
        places = [
            [at for pattern in patterns for at, key in enumerate(keys) if re.fullmatch(pattern, key)]
            for patterns in _HEADINGS
        ]
        if all(places):
            body = {
                n: row + [""] * (len(header) - len(row))
                for n, row in rows.items()
                if n > top and row != header
            }
            return header, body, [found[0] for found in places]
    raise ValueError(f"{path.name} needs a header with the columns id and name, or 学号 and 姓名.")


def read_roster(path: Path) -> list[Student]:
    header, rows, (id_at, name_at) = read_columns(path)
    students = []
    for number, row in rows.items():
        student, where = Student(row[id_at].removeprefix("'"), row[name_at]), f"{path.name}, row {number}"
        if not student.name and not re.fullmatch(r"[A-Za-z\d_.-]*\d[A-Za-z\d_.-]*", student.id):
            continue  # a remark or a total
        if not student.id:
            raise ValueError(f"{where}: {student.name} has no ID. Fill it in, or delete the row.")
        if ROUNDED_ID.fullmatch(student.id):
            raise ValueError(f"{where}: a spreadsheet has rounded the ID to {student.id}. Store IDs as text.")
        if any(row[len(header) :]):
            raise ValueError(f"{where} has more cells than the header. Put the name in quotation marks.")
        students.append(student)
    if twice := [key for key, count in Counter(standard_id(s.id) for s in students).items() if count > 1]:
        raise ValueError(f"{path.name} has the ID {twice[0]} more than once. Keep one row for each student.")
    if not students:
        raise ValueError(f"{path.name} has no students under its header. Add a row for each.")
    return students
