"""One run of the marking, from the platform's download to the files in --out."""

import argparse
import statistics
import sys
from collections import defaultdict
from pathlib import Path

from instructor import master as masters
from instructor.grading import entries, gradesheet, pages, sandbox, submissions, upload, workers
from instructor.grading import record as records
from instructor.grading.entries import Entries
from instructor.grading.record import History, Record
from instructor.grading.report import report
from instructor.grading.results import feedback_file
from instructor.grading.roster import Student, read_roster
from instructor.grading.session import DEFAULT_LIMITS, SandboxLimits
from instructor.grading.standing import Standing, settle
from instructor.master import Master
from nnkit import language
from nnkit.homework.draw import standard_id


def grade(arguments: argparse.Namespace) -> str:
    """Writes the results, and returns the report."""
    master, out = masters.load(masters.find(arguments.assignment)), arguments.out
    roster = read_roster(arguments.roster)
    to_upload = upload.prepare(master, roster, arguments.column)
    delivery = submissions.collect(
        arguments.folder, list(roster.students.values()), master, _apart(arguments)
    )
    students, record = _everyone(list(roster.students.values()), records.read(out, master))
    _read_sheet(out, master, students, record)  # a fault in it, or Excel's lock, should show before the wait
    for path in out.glob("*.csv"):
        if path.name in (gradesheet.SHEET, upload.FINISHED, upload.UNFINISHED):
            path.open("r+b").close()
    limits = _limits(arguments, master)

    results = workers.mark_all(master, limits, delivery, record, arguments.jobs)

    sheet, typed = _read_sheet(out, master, students, record)
    standings = {
        s: settle(master, results.get(s, record[s.id].result), typed[s], record[s.id]) for s in students
    }
    notes = {"renamed": _renamed(sheet, students), "shared ID": _shared_ids(delivery)}
    notes["unlisted"] = [f"{s.id} {s.name}" for s in students[len(roster.students) :]]
    for student, standing in standings.items():
        sheet.put(student, standing.cells())
    (out / "feedback").mkdir(parents=True, exist_ok=True)
    # The record goes first, since it can explain the old sheet as well as the new one.
    records.write(out, master, {s.id: _carried_on(s, record[s.id], standings[s]) for s in students})
    earlier = gradesheet.write(out / gradesheet.SHEET, sheet)
    _write_pages(out, master, standings)
    notes["files"] = [
        to_upload.write(out, standings),
        *([f"{earlier.name} is the earlier sheet"] if earlier else []),
    ]
    _save(out / "report.txt", text := report(master, standings, record, delivery, notes))
    return text


def _apart(arguments: argparse.Namespace) -> list[Path]:
    """What is no submission, though it may lie among them."""
    folder, out = arguments.folder.resolve(), arguments.out.resolve()
    if out == folder:
        raise ValueError("--out is the folder of submissions. Give the results a folder of their own.")
    if arguments.roster.resolve() in (out / upload.FINISHED, out / upload.UNFINISHED):
        raise ValueError(f"The roster would be overwritten. Move it out of {arguments.out}, or rename it.")
    return [path for path in (arguments.roster.resolve(), out) if not folder.is_relative_to(path)]


def _everyone(listed: list[Student], stored: Record) -> tuple[list[Student], Record]:
    """The roster's students, and those of earlier runs whom it lacks. An ID may have been filled in since."""
    left = {standard_id(student_id): (student_id, history) for student_id, history in stored.items()}
    by_number = {history.number: key for key, (_id, history) in left.items() if history.number}
    record = {s.id: left.pop(key)[1] for s in listed if (key := standard_id(s.id)) in left}
    for student in listed:
        if student.id not in record:
            record[student.id] = left.pop(by_number.get(student.number, ""), ("", History(student.name)))[1]
    others = [Student(student_id, history.name, history.number) for student_id, history in left.values()]
    return listed + others, record | dict(left.values())


def _read_sheet(
    out: Path, master: Master, students: list[Student], record: Record
) -> tuple[gradesheet.Sheet, dict[Student, Entries]]:
    sheet, added = gradesheet.read(out / gradesheet.SHEET, master, students)
    typed = {}
    for student in students:
        cells = {column: text for column, text in sheet.cells(student).items() if column not in added}
        typed[student] = entries.read(master, cells, record[student.id], sheet.where(student))
    return sheet, typed


def _limits(arguments: argparse.Namespace, master: Master) -> SandboxLimits:
    seconds = DEFAULT_LIMITS.seconds if arguments.seconds is None else arguments.seconds
    memory = DEFAULT_LIMITS.memory if arguments.memory is None else arguments.memory * 1e9
    if not (0 < seconds < 1e5 and 1e9 <= memory < 1e14 and arguments.jobs > 0):
        raise ValueError("--seconds and --jobs must be above 0, and --memory at least 1.")
    try:
        confined = sandbox.command([master.path, arguments.folder, arguments.out, arguments.roster])
    except sandbox.NoSandbox as cause:
        warning = "There is no sandbox here, so submitted code could read and change your files."
        if not arguments.trust:
            raise ValueError(f"{warning} {cause}\nOr give --trust to run the code anyway.") from None
        print(warning, file=sys.stderr)
        confined = []
    return SandboxLimits(confined, seconds, int(memory))


def _renamed(sheet: gradesheet.Sheet, students: list[Student]) -> list[str]:
    saved = {student: sheet.cells(student).get("name", "").removeprefix("'") for student in students}
    return [f"{s.id} {s.name}: it was {name}" for s, name in saved.items() if name and name != s.name]


def _shared_ids(delivery: submissions.Delivery) -> list[str]:
    typists = defaultdict(list)
    for student, submission in delivery.by_student.items():
        if submission.notebook and not student.knows_id:
            typists[submission.notebook.typed_id].append(f"{student.id} {student.name}")
    return [f"{typed!r}: {', '.join(names)}" for typed, names in typists.items() if typed and len(names) > 1]


def _carried_on(student: Student, history: History, standing: Standing) -> History:
    rows = {stamp: row for stamp, row in history.rows.items() if stamp != standing.stamp}
    rows[standing.stamp] = standing.row
    return History(
        student.name, student.number, standing.result, rows, standing.typed, standing.entries.cells
    )


def _write_pages(out: Path, master: Master, standings: dict[Student, Standing]) -> None:
    usual = statistics.mode([*filter(None, (s.result.edition for s in standings.values())), "en"])
    for student, standing in standings.items():
        language.use(standing.result.edition or usual)
        _save(feedback_file(out, student.id), pages.feedback(master, student, standing))
    language.use("en")
    _save(out / "written.html", pages.written_answers(master, standings))


def _save(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", errors="replace")
