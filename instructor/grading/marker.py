"""Marking one submission. The hidden cells run here, out of the reach of the student's code."""

import re
import tempfile
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from instructor.grading.session import Limits, Session, TooSlow
from instructor.grading.submissions import Cell, Submission
from instructor.master import Master, Part
from nnkit.homework.draw import standard_id
from nnkit.homework.hints import Mistake


@dataclass(frozen=True)
class Result:
    status: str
    files: tuple[str, ...]
    mistakes: dict[str, str] = field(
        default_factory=dict
    )  # for each automatic column: a name, or "" if right
    written: dict[str, str] = field(default_factory=dict)  # for each written column: the student's text
    other_id: str | None = None  # the ID in the notebook, if it is not the roster's


def mark(master: Master, limits: Limits, student_id: str, submission: Submission) -> Result:
    if submission.status != "graded":
        return Result(submission.status, submission.files)
    student_id = standard_id(student_id)
    # An untouched answer cell is passed over, so that a spare copy of it cannot wipe out the answer.
    own = [
        cell
        for cell in submission.cells
        if cell.source.strip() not in master.blanks or "student_id" in cell.source
    ]
    code = [cell.source for cell in own if cell.kind == "code"]
    names: dict[str, Any] = {"student_id": student_id}
    exec(f"{master.setup}\n{master.hidden_setup}", names)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        closing(Session(master.setup, code, student_id, limits, folder)) as session,
    ):
        try:
            mistakes = {
                part.column: _mistake(part, names, session) for part in master.parts if not part.written
            }
        except TooSlow:
            return Result("too slow", submission.files)
    written = {part.column: _written(part, master, submission.cells) for part in master.parts if part.written}
    return Result(
        "graded",
        submission.files,
        mistakes,
        written,
        None if session.typed_id == student_id else session.typed_id,
    )


def _written(part: Part, master: Master, cells: tuple[Cell, ...]) -> str:
    """The answer cell, with the cells that the student added around it."""
    found = [place for place, cell in enumerate(cells) if cell.grade_id == part.grade_id] or [len(cells) - 1]
    start, end = found[0], found[-1] + 1

    def is_own(cell: Cell) -> bool:
        return cell.source.strip() not in master.given and not cell.grade_id.startswith(f"{master.name}-")

    while start > 0 and is_own(cells[start - 1]):
        start -= 1
    while end < len(cells) and is_own(cells[end]):
        end += 1
    texts = [cell.source.strip() for cell in cells[start:end]]
    return "\n\n".join(dict.fromkeys(text for text in texts if text and text not in master.given))


def _mistake(part: Part, names: dict[str, Any], session: Session) -> str:
    """Only the mistake's name is kept: a message could quote a hidden probe."""
    session.begin_question()
    answers: dict[str, Any] = {}
    try:
        answers = {name: session.answer(name) for name in part.answers}
        exec(part.source, names | answers)
    except Exception as error:
        name = (
            error.name
            if isinstance(error, Mistake)
            else "blank"
            if any(value in (None, "...") for value in answers.values())
            else "wrong"
        )
        defines = re.compile(rf"(?m)^(def +)?({'|'.join(part.answers)})\b")
        causes = [failure for source, failure in session.failures.items() if defines.search(source)]
        return causes[0] if name == "blank" and causes else name
    return ""
