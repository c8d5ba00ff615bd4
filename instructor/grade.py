"""Mark a folder of submissions: `python -m instructor.grade hw1 FOLDER --roster FILE --out DIR`."""

import argparse
import importlib.util
import multiprocessing
import os
import statistics
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import tqdm

from instructor import master as masters
from instructor.grading import gradesheet, marker, pages, sandbox, submissions
from instructor.grading.marker import Result
from instructor.grading.record import Record
from instructor.grading.roster import Student, read_roster
from instructor.grading.session import CannotStart, Limits
from instructor.master import Master
from nnkit import language
from nnkit.cli import escape_what_the_console_lacks

CHECKOUT = Path(__file__).parents[1]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m instructor.grade", description=__doc__)
    parser.add_argument("assignment", help="hw1 to hw6, or the path of a private master")
    parser.add_argument("folder", type=Path, help="the submissions, each with a student's ID in its name")
    parser.add_argument(
        "--roster", type=Path, required=True, help="a table with id and name, or 学号 and 姓名"
    )
    parser.add_argument("--out", type=Path, required=True, help="where the results go")
    parser.add_argument(
        "--seconds", type=float, default=10, help="for each cell and each question; default: 10"
    )
    parser.add_argument("--memory", type=float, default=2, help="GB for each student's Python; default: 2")
    parser.add_argument("--jobs", type=int, default=min(os.cpu_count() or 1, 4), help="students at a time")
    parser.add_argument(
        "--trust", action="store_true", help="if there is no sandbox, run the code without one"
    )
    return parser


def _limits(arguments: argparse.Namespace, master: Master) -> Limits:
    if not (0 < arguments.seconds < 1e5 and 1 <= arguments.memory < 1e5 and arguments.jobs > 0):
        raise ValueError("--seconds and --jobs must be above 0, and --memory at least 1.")
    confined = sandbox.command([CHECKOUT, master.path, arguments.folder, arguments.out, arguments.roster])
    if confined is None:
        warning = "There is no sandbox here, so submitted code could read and change your files."
        if not arguments.trust:
            raise ValueError(
                f"{warning} On Linux, install bubblewrap; or give --trust to run the code anyway."
            )
        print(warning, file=sys.stderr)
    return Limits(confined or [], arguments.seconds, int(arguments.memory * 1e9))


def _mark_all(
    master: Master, limits: Limits, delivery: submissions.Delivery, jobs: int
) -> dict[Student, Result]:
    students = list(delivery.by_student)
    with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
        ids = [student.id for student in students]
        results = pool.map(partial(marker.mark, master, limits), ids, delivery.by_student.values())
        return dict(zip(students, tqdm(results, "Marking", len(students), unit="student"), strict=True))


def grade(arguments: argparse.Namespace) -> str:
    """Writes the results, and returns the report."""
    master, students, out = (
        masters.load(masters.find(arguments.assignment)),
        read_roster(arguments.roster),
        arguments.out,
    )
    if out.resolve() == arguments.folder.resolve():
        raise ValueError("--out is the folder of submissions. Give the results a folder of their own.")
    apart = [
        path.resolve()
        for path in (arguments.roster, out)
        if not arguments.folder.resolve().is_relative_to(path.resolve())
    ]
    delivery = submissions.collect(arguments.folder, students, master, apart)
    sheet, record = out / gradesheet.SHEET, Record.read(out, master)
    if sheet.exists():  # a fault in it, or Excel's lock on it, should show before the wait
        gradesheet.read_entered(sheet, master, students, record.automatic)
        sheet.open("r+b").close()
    limits = _limits(arguments, master)
    (out / "feedback").mkdir(parents=True, exist_ok=True)

    results = _mark_all(master, limits, delivery, arguments.jobs)

    entered = gradesheet.read_entered(sheet, master, students, record.automatic)
    earlier = gradesheet.write(sheet, master, results, entered)
    remarks = record.update(master, results, entered)
    record.write(out)
    editions = {student: submission.edition for student, submission in delivery.by_student.items()}
    usual = statistics.mode([*filter(None, editions.values()), "en"])
    for student, result in results.items():
        language.use(editions[student] or usual)
        page = pages.feedback(master, student, result, gradesheet.marks(master, student, result, entered))
        _save(out / "feedback" / pages.file_name(student), page)
    language.use("en")
    _save(out / "written.html", pages.written_answers(master, results))
    remarks["The earlier sheet was kept as"] = [earlier.name] if earlier else []
    _save(out / "report.txt", report := pages.report(results, delivery, remarks))
    return report


def _save(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", errors="replace")


def main(argv: list[str] | None = None) -> None:
    escape_what_the_console_lacks()
    arguments = _parser().parse_args(argv)
    if not importlib.util.find_spec("nbgrader"):
        sys.exit('Marking needs nbgrader. In the checkout, run: pip install -e ".[grading]"')
    try:
        print(grade(arguments))
    except ValueError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot use {error.filename}: {error.strerror}. If it is open in a spreadsheet, close it.")
    except CannotStart:
        sys.exit(
            "The assignment's own first cell does not run. Install this checkout with "
            'pip install -e ".[grading]", run the master to see why, or raise --memory.'
        )


if __name__ == "__main__":
    main()
