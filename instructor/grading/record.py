"""record.json: what one run tells the next, so that it can see what people have changed."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from instructor.grading import format1
from instructor.grading.gradesheet import SHEET
from instructor.grading.results import Result
from instructor.master import Master

FILE = "record.json"
FORMAT = 2


@dataclass(frozen=True)
class Row:
    """What a run put into a student's row of the sheet. Any other value there is the teacher's."""

    computed: dict[str, float | None]
    recheck: dict[str, str | None] = field(default_factory=dict)  # the version of each answer that it flagged


@dataclass
class History:
    """Of one student."""

    name: str
    number: str = ""  # the platform's
    result: Result = field(default_factory=lambda: Result("missing"))
    rows: dict[str, Row] = field(default_factory=dict)  # by their stamps, the latest last
    typed: dict[str, tuple[float, str | None]] = field(
        default_factory=dict
    )  # each mark, and the version marked
    entries: dict[str, str] = field(default_factory=dict)  # all that the teacher had typed into our columns

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        rows = {stamp: Row(**row) for stamp, row in stored["rows"].items()}
        typed = {column: (mark, version) for column, (mark, version) in stored["typed"].items()}
        parts: dict[str, Any] = {"result": Result.from_json(stored["result"]), "rows": rows, "typed": typed}
        return cls(**stored | parts)


Record = dict[str, History]  # by student's ID


def read(out: Path, master: Master) -> Record:
    if not (path := out / FILE).exists():
        if (out / SHEET).exists():
            raise ValueError(
                f"{out} has {SHEET} but no {FILE}, so your marks cannot be told from computed ones. "
                f"Put {FILE} back, or give another --out."
            )
        return {}
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise ValueError(f"{path} was written by a later nnkit. Update this checkout.")
        if stored["assignment"] != master.name or stored.get("title", master.title) != master.title:
            theirs = stored.get("title", stored["assignment"])
            raise ValueError(f"{out} holds the marks of {theirs}. Give {master.title} another --out.")
        students = format1.upgraded(stored, out) if stored["format"] == 1 else stored["students"]
        return {student_id: History.from_json(history) for student_id, history in students.items()}
    except (json.JSONDecodeError, UnicodeError, LookupError, TypeError):
        raise ValueError(f"{path} is damaged. Put back a copy of it, or give another --out.") from None


def write(out: Path, master: Master, record: Record) -> None:
    students = {student_id: asdict(history) for student_id, history in record.items()}
    stored = {"assignment": master.name, "title": master.title, "format": FORMAT, "students": students}
    (draft := out / f"{FILE}.new").write_text(json.dumps(stored, indent=0), encoding="utf-8")
    draft.replace(out / FILE)  # in one step, so that an interruption leaves a whole record
