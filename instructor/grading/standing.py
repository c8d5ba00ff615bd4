"""A student's marks, once the teacher's entries are laid over the automatic ones."""

from dataclasses import dataclass

from instructor.grading.entries import Entries, written
from instructor.grading.record import History, Row
from instructor.grading.results import Result, digest
from instructor.master import Master


@dataclass(frozen=True)
class Standing:
    result: Result
    entries: Entries
    marks: dict[str, float | None]  # None is no mark, which is not the same as 0
    status: str
    summed: float | None  # the marks with the adjustment, if they make a total
    typed: dict[str, tuple[float, str | None]]  # each typed mark, and the version of the work that it is for

    @property
    def total(self) -> float | None:
        return self.summed if self.entries.total is None else self.entries.total

    @property
    def is_final(self) -> bool:
        return self.entries.total is not None or None not in self.marks.values()

    @property
    def recheck(self) -> list[str]:
        """The typed marks whose answers have changed since."""
        return [
            column
            for column, (_mark, version) in self.typed.items()
            if version != self.result.version(column)
        ]

    @property
    def row(self) -> Row:
        computed = {column: mark for column, mark in self.marks.items() if column not in self.typed}
        total = self.summed if self.entries.total is None else None
        return Row(
            computed | {"total": total}, {column: self.result.version(column) for column in self.recheck}
        )

    @property
    def stamp(self) -> str:
        return "r" + digest(str(self.row))[:6]  # the letter keeps a spreadsheet from reading it as a number

    def cells(self) -> dict[str, str]:
        numbers = {column: written(mark) for column, mark in (self.marks | {"total": self.total}).items()}
        words = {"status": self.status, "recheck": " ".join(self.recheck), "stamp": self.stamp}
        return numbers | words | self.entries.cells


def settle(master: Master, result: Result, entries: Entries, history: History) -> Standing:
    marks = {part.column: entries.marks.get(part.column, result.mark(part.column)) for part in master.parts}
    if result.status == "graded":
        status = "open" if any(marks[part.column] is None for part in master.automatic) else "graded"
    else:
        status = "by hand" if None not in marks.values() else result.status
    summed = sum(filter(None, marks.values()))
    summed += entries.adjustment * (summed / 100 if entries.is_share else 1)
    typed = {}
    for column, mark in entries.marks.items():
        earlier, version = history.typed.get(column, (None, None))
        if mark != earlier:
            version = history.result.version(column)  # what the last run showed the teacher
        version = entries.confirmed.get(column, version)
        typed[column] = mark, result.version(column) if version is None else version
    has_total = status in ("graded", "by hand")
    return Standing(result, entries, marks, status, round(max(summed, 0), 4) if has_total else None, typed)
