"""Marking a class of 120, through the command and in the sandbox."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import nbformat

from benchmarks.timing import best_time, duration, header, row
from tests.submissions import notebook


def mark(name: str, count: int) -> tuple[float, float]:
    """The seconds of a first run, and of one with nothing new."""
    with tempfile.TemporaryDirectory() as scratch:
        root, ids = Path(scratch), [f"2027{number:04}" for number in range(count)]
        (root / "in").mkdir()
        (root / "roster.csv").write_text("id,name\n" + "".join(f"{i},学生\n" for i in ids), encoding="utf-8")
        for student_id in ids:
            nbformat.write(notebook(name, student_id), root / "in" / f"{student_id}.ipynb")
        command = [
            sys.executable,
            "-m",
            "instructor.grade",
            name,
            f"{root}/in",
            f"--roster={root}/roster.csv",
            f"--out={root}/out",
        ]
        run = partial(subprocess.run, command, check=True, capture_output=True)
        seconds = best_time(run, repeats=1), best_time(run, repeats=1)
        rows = (root / "out" / "grades.csv").read_text(encoding="utf-8-sig").splitlines()[1:]
        assert len(rows) == count
        assert not [line for line in rows if ",graded," not in line or ",0," in line]
    return seconds


def main() -> None:
    header("Assignment", "Submissions", "Time", "Each", "A rerun")
    for name, count in [("hw1", 120), *((f"hw{number}", 12) for number in range(1, 7))]:
        seconds, again = mark(name, count)
        row(name, str(count), duration(seconds), duration(seconds / count), duration(again))


if __name__ == "__main__":
    main()
