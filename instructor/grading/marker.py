"""Marking one notebook. Students reuse names, so each answer is judged where it stands, as the cells run."""

import re
import tempfile
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field

from instructor.grading import written
from instructor.grading.judging import Finding, Judge
from instructor.grading.notebooks import Cell, Notebook
from instructor.grading.results import Result, Verdict, digest
from instructor.grading.session import LIMITS_IN_ALL, OutOfTime, SandboxLimits, Session
from instructor.master import Master, Part
from nnkit import language
from nnkit._text import _
from nnkit.homework.draw import standard_id

PROOF_ID = "2027001"


@dataclass
class _Findings:
    """Of one question: up to the end of its section of the notebook, and after it."""

    within: list[Finding] = field(default_factory=list)
    later: list[Finding] = field(default_factory=list)

    @property
    def all(self) -> list[Finding]:
        return self.within + self.later

    @property
    def best(self) -> Finding:
        """Right if it ever was; or else the last attempt in its own section, or the first one after."""
        return min(
            [*self.within[::-1], *self.later],
            key=lambda found: (bool(found.mistake), found.mistake == "blank" and not found.trouble),
        )


def mark(master: Master, limits: SandboxLimits, student_id: str, notebook: Notebook) -> Result:
    """On the numbers of this ID."""
    student_id = standard_id(student_id)
    findings, typed_id = _examine(master, limits, student_id, notebook)
    return Result(
        "graded",
        edition=notebook.edition,
        verdicts={
            part.column: _verdict(
                part, findings[part.column], typed_id == student_id and _says_right(part, notebook)
            )
            for part in master.automatic
        },
        writings={
            part.column: written.answer_to(part, master, notebook) for part in master.parts if part.written
        },
        other_id=None if typed_id == student_id else typed_id,
        code=digest(str([cell.source for cell in notebook.cells if cell.kind == "code"])),
    )


def faults_of(master: Master, limits: SandboxLimits) -> dict[str, str]:
    """Why the master's own solution gets no mark, for each question where it does not."""
    findings, _typed_id = _examine(master, limits, PROOF_ID, master.solved)
    found = {column: findings[column].best for column in findings}
    return {
        column: best.trouble or best.error or "it stops with an error, or sets no answer"
        for column, best in found.items()
        if best.mistake
    }


def _examine(
    master: Master, limits: SandboxLimits, student_id: str, notebook: Notebook
) -> tuple[dict[str, _Findings], str]:
    cells, findings = notebook.cells, {part.column: _Findings() for part in master.automatic}
    ends = {part.column: _end_of_section(part, cells) for part in master.automatic}
    due = defaultdict(list)
    for part in master.automatic:
        for place in {
            *_answer_cells(part, cells[: ends[part.column] + 1]),
            ends[part.column],
            len(cells) - 1,
        }:
            due[place].append(part)
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        closing(Session(student_id, limits, folder)) as session,
    ):
        judge, place = Judge(session, student_id), 0

        def look_at(parts: list[Part]) -> None:
            for part in parts:
                so_far = findings[part.column]
                if part.check is None or all(found.mistake for found in so_far.all):
                    (so_far.within if place <= ends[part.column] else so_far.later).append(judge(part))

        try:
            list(session.run(master.setup))  # in case the student has deleted it
            for place, cell in enumerate(cells):
                # An untouched answer cell is passed over, so that a spare copy cannot wipe out the answer.
                if cell.kind == "code" and (
                    cell.source.strip() not in master.blanks or "student_id" in cell.source
                ):
                    for checks in session.run(cell.source, cell.ran_cleanly):
                        look_at([part for part in master.automatic if part.check and part.check in checks])
                look_at(due[place])
        except OutOfTime:
            cause = f"the notebook took over {LIMITS_IN_ALL * limits.seconds:g} seconds in all (--seconds)"
            for column, so_far in findings.items():
                (so_far.within if place <= ends[column] else so_far.later).append(
                    Finding("endless", trouble=cause)
                )
    return findings, session.typed_id


def _end_of_section(part: Part, cells: tuple[Cell, ...]) -> int:
    """The last cell before the next question begins."""
    start = next((place for place, cell in enumerate(cells) if cell.id in part.answer_cells), 0)
    following = (place for place, cell in enumerate(cells) if place > start and cell.id in part.later_cells)
    return next(following, len(cells)) - 1


def _answer_cells(part: Part, cells: tuple[Cell, ...]) -> list[int]:
    """Where to look at an answer that no check follows."""
    own = [place for place, cell in enumerate(cells) if cell.id in part.answer_cells]
    if part.check is None:
        return own  # with no self-check to ask, more looks would be more guesses
    if any(
        re.search(rf"(?m)^\w+\.check\({part.check}\)", cell.source) for cell in cells[max(own, default=0) :]
    ):
        return []
    return [place for place, cell in enumerate(cells) if any(name in cell.source for name in part.answers)]


def _says_right(part: Part, notebook: Notebook) -> bool:
    """Whether the student's saved check does."""
    language.use(notebook.edition)
    line = _("Question {number}: {verdict}").format(number=part.check, verdict=_("right."))
    language.use("en")
    return any(line in str(output.get("text/plain")) for cell in notebook.cells for output in cell.outputs)


def _verdict(part: Part, findings: _Findings, said_right: bool) -> Verdict:
    best = findings.best
    if best.as_lists:
        return Verdict(part.points, remark="right only with its numbers as floats, and its arrays as lists")
    if not best.mistake:
        varies = part.check is None and any(found.mistake == "wrong" for found in findings.all)
        return Verdict(
            part.points, remark="right at one place in the notebook, but wrong at another" * varies
        )
    if best.trouble:
        return Verdict(None, remark=best.trouble)
    if not said_right or best.hidden:
        return Verdict(0, best.mistake, best.hidden)
    if best.by_chance or best.mistake == "raises":
        cause = "the code draws random numbers" if best.by_chance else "the function stops with an error here"
        return Verdict(None, remark=f"the saved check says right, and {cause}")
    return Verdict(0, best.mistake, remark="the saved check says right, but not when run from top to bottom")
