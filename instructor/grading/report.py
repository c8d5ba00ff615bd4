"""report.txt: what needs the teacher's eye, by name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from instructor.grading.entries import written
from instructor.grading.record import History, Record
from instructor.grading.roster import Student
from instructor.grading.standing import Standing
from instructor.grading.submissions import Delivery, Submission
from instructor.master import Master
from nnkit.homework.hints import hints

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f]")  # a student's text must not steer the terminal
_HEADINGS = {
    "unmarked": "Not marked",
    "unmatched": "Files given to nobody; add the owner to the roster, or put the file on top as ID.ipynb",
    "open": "Marks left open; read the notebook and type the mark, or mend the cause and run this again",
    "recheck": "Answers that have changed since you marked them; change the mark, or empty its recheck cell",
    "changed": "Automatic marks that have changed since the last run",
    "remark": "Automatic marks worth a second look",
    "other ID": "Notebooks with another ID than the roster's",
    "shared ID": "Notebooks with the same ID, which the roster cannot check",
    "kept": "Marks kept from an earlier run, as no notebook of theirs could be marked now",
    "unlisted": "Students of earlier runs who are not on this roster, and so not in the upload",
    "unused": "Files passed over, as copies or beside the notebook that was marked",
    "gone": "Entries of yours that are no longer in the sheet; type them again if you did not mean that",
    "overruled": "Automatic marks that you overruled; empty a cell to undo that",
    "total": "Totals that you typed, which stand whatever the marks; empty a cell to undo that",
    "adjusted": "Totals that you adjusted",
    "renamed": "Names in the sheet that were put back to the roster's",
    "written": "Written answers to mark",
    "mistakes": "Commonest mistakes",
    "files": "Files",
}


def report(
    master: Master,
    standings: dict[Student, Standing],
    earlier: Record,
    delivery: Delivery,
    others: dict[str, list[str]],
) -> str:
    """`others` has further lines, by their keys in `_HEADINGS`."""
    sections = defaultdict(list, others, unmatched=delivery.unmatched, unused=delivery.unused)
    waiting: list[str] = []
    for student, standing in standings.items():
        submission = delivery.by_student.get(student, Submission("missing"))
        for key, line in _lines(standing, earlier[student.id], submission):
            (waiting if key == "written" else sections[key]).append(f"{student.id} {student.name}{line}")
    if waiting:
        advice = f"{len(waiting)}: read written.html, type the marks into grades.csv, and run this again"
        sections["written"] = [
            advice,
            *(waiting if len(waiting) <= 20 else [w for w in waiting if w.endswith(")")]),
        ]
    mistakes = Counter(
        (column, verdict.mistake)
        for standing in standings.values()
        for column, verdict in standing.result.verdicts.items()
        if verdict.mistake
    )
    sections["mistakes"] = [
        f"{n} x {column}: {hints().get(name, name)}" for (column, name), n in mistakes.most_common(15)
    ]
    statuses = Counter(standing.status for standing in standings.values())
    lines = [f"{master.name}: " + ", ".join(f"{count} {status}" for status, count in statuses.most_common())]
    for key, heading in _HEADINGS.items():
        if sections[key]:
            lines += ["", heading, *("  " + _UNPRINTABLE.sub("?", line) for line in sections[key])]
    return "\n".join(lines) + "\n"


def _lines(standing: Standing, earlier: History, submission: Submission) -> Iterator[tuple[str, str]]:
    """Each follows the student's ID and name."""
    result, entries = standing.result, standing.entries
    found = f": {submission.status} {', '.join(submission.files)}".rstrip()
    if result.status != "graded" and standing.total is None:
        yield "unmarked", found
    if result.status == "graded" and submission.status != "graded":
        yield "kept", found
    if result.other_id is not None:
        yield "other ID", f": {result.other_id!r}"
    for column, mark in standing.marks.items():
        automatic, verdict = result.mark(column), result.verdicts.get(column)
        if column in earlier.result.verdicts and automatic != earlier.result.mark(column):
            before, now = (written(value) or "open" for value in (earlier.result.mark(column), automatic))
            yield "changed", f" {column}: from {before} to {now}"
        if column in result.writings:
            if mark is None:
                yield (
                    "written",
                    f" {column}" + " (nothing under the question)" * result.writings[column].is_blank,
                )
        elif mark is None and result.status == "graded":
            cause = verdict.remark if verdict else "the question is new"
            yield "open", f" {column}: {cause}, in {', '.join(result.files)}"
        elif automatic is not None and mark != automatic:
            yield "overruled", f" {column}: {written(mark)} for {written(automatic)}"
        elif verdict and verdict.remark and column not in entries.marks:
            yield "remark", f" {column}, marked {written(mark)}: {verdict.remark}"
    for column in standing.recheck:
        yield "recheck", f" {column}"
    for column, text in earlier.entries.items():
        if column not in entries.cells:
            yield "gone", f" {column}: {text}"
    if result.verdicts and all(verdict.mistake == "blank" for verdict in result.verdicts.values()):
        yield "remark", f": no automatic question is answered in {', '.join(result.files)}"
    if entries.total is not None:
        yield "total", f": {written(entries.total)}; the marks give {written(standing.summed) or 'no total'}"
    elif entries.adjustment:
        amount = f"{entries.adjustment:+g}{'%' * entries.is_share}"
        yield "adjusted", f": by {amount}, to {written(standing.total) or 'no total yet'}"
