"""What the teacher has typed into a student's row.

A row's stamp names the run that wrote it. So a sheet that stayed open during later runs, and was then saved,
is compared with what it was given, and its old automatic marks are not taken for the teacher's.
"""

from dataclasses import dataclass

from instructor.grading.record import History, Row
from instructor.master import Master
from nnkit.datasets._reader.cells import number as cell_number

STATUSES = [
    "graded",
    "open",
    "by hand",
    "missing",
    "unreadable",
    "wrong assignment",
    "duplicate",
    "unclear",
    "too slow",
]


@dataclass(frozen=True)
class Entries:
    marks: dict[str, float]
    total: float | None
    adjust: str
    adjustment: float  # points, or a share of the total
    status: str
    comment: str
    confirmed: dict[str, str | None]  # the versions of changed answers whose marks are to stay

    @property
    def is_share(self) -> bool:
        return self.adjust.endswith("%")

    @property
    def cells(self) -> dict[str, str]:
        numbers = {column: written(mark) for column, mark in (self.marks | {"total": self.total}).items()}
        words = {"adjust": self.adjust, "status": self.status, "comment": self.comment}
        return {column: text for column, text in (numbers | words).items() if text}


def written(mark: float | None) -> str:
    return "" if mark is None else f"{mark:.10g}"


def read(master: Master, cells: dict[str, str], history: History, where: str) -> Entries:
    """`cells` lacks what the sheet did not have. Entries outlive the deletion of their row or column."""
    cells = history.entries | cells
    rows, stamp = list(history.rows.values()), cells.get("stamp", "")
    given = [history.rows[stamp]] if stamp and stamp in history.rows else rows[-1:]
    given += [history.rows.get("", Row({}))] * (not stamp)  # a sheet of format 1 has no stamps

    def number(column: str, advice: str, least: float, most: float) -> float | None:
        if not (text := cells.get(column)):
            return None
        value = cell_number(text.removesuffix("%") if column == "adjust" else text)
        if value is None or not least <= value <= most or ("%" in text and column != "adjust"):
            raise ValueError(f"{where}: {column} is {text}. {advice}")
        return value

    def is_typed(column: str, value: float | None) -> bool:
        return value is not None and all(value != row.computed.get(column) for row in given)

    marks = {
        part.column: number(part.column, f"Give a mark from 0 to {part.points:g}.", 0, part.points)
        for part in master.parts
    }
    total = number("total", "Give a number, or empty the cell. Words belong in status or comment.", 0, 1e6)
    adjustment = number("adjust", "Give points such as -2, or a share such as -10%.", -1e6, 1e6) or 0
    is_sum = None not in marks.values() and total == round(sum(filter(None, marks.values())), 4)
    flagged = given[0].recheck if given and "recheck" in cells else {}
    return Entries(
        marks={column: mark for column, mark in marks.items() if mark is not None and is_typed(column, mark)},
        total=total if is_typed("total", total) and not (is_sum and not adjustment) else None,
        adjust=cells.get("adjust", ""),
        adjustment=adjustment,
        status="" if cells.get("status", "").lower() in STATUSES else cells.get("status", ""),
        comment=cells.get("comment", ""),
        confirmed={c: version for c, version in flagged.items() if c not in cells["recheck"].split()},
    )
