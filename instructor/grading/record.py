"""What one run tells the next, so that it can see what the instructor and the students have changed."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from instructor.grading.gradesheet import SHEET, Entered, automatic_mark
from instructor.grading.marker import Result
from instructor.grading.roster import Student
from instructor.master import Master

FILE = "record.json"


@dataclass
class Record:
    """The keys of both tables are "ID column"."""

    assignment: str
    format: int = 1
    automatic: dict[str, float | None] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)  # a digest of each answer

    @classmethod
    def read(cls, out: Path, master: Master) -> Self:
        if not (out / FILE).exists():
            if (out / SHEET).exists():
                raise ValueError(
                    f"{out} has {SHEET} but no {FILE}, so your marks cannot be told from computed ones. "
                    f"Put {FILE} back, or give another --out."
                )
            return cls(master.name)
        stored = json.loads((out / FILE).read_bytes())
        if stored["format"] != cls.format:
            raise ValueError(f"{out / FILE} was written by a later nnkit. Update this checkout.")
        record = cls(**stored)
        if record.assignment != master.name:
            raise ValueError(
                f"{out} holds the marks of {record.assignment}. Give {master.name} another --out."
            )
        return record

    def write(self, out: Path) -> None:
        (out / FILE).write_text(json.dumps(asdict(self), indent=0), encoding="utf-8")

    def update(
        self, master: Master, results: dict[Student, Result], entered: Entered
    ) -> dict[str, list[str]]:
        """Take in this run, and list what needs the instructor's eye."""
        changed, overruled, waiting = [], [], 0
        for student, result in results.items():
            for part in master.parts:
                key, marked = f"{student.id} {part.column}", entered.mark(student, part.column) is not None
                if not part.written:
                    self.automatic[key] = automatic_mark(part, result)
                    overruled += [key] * marked
                elif (text := result.written.get(part.column)) is not None:
                    digest = hashlib.sha256(text.encode()).hexdigest()[:16]
                    changed += [key] * (marked and self.written.get(key, digest) != digest)
                    waiting += bool(text) and not marked
                    self.written[key] = digest
        advice = f"{waiting}: read written.html, type the marks into grades.csv, and run this again"
        return {
            "Written answers that have changed since you marked them": changed,
            "Automatic marks that you overruled; empty a cell to undo that": overruled,
            "Written answers to mark": [advice] if waiting else [],
        }
