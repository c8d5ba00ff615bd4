"""A teacher's folder, and what they do in it."""

import csv
import functools
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

import nbformat

from instructor import grade, master
from instructor.grading import marker
from instructor.grading.notebooks import Cell, Notebook
from instructor.grading.session import DEFAULT_LIMITS
from tests import tables

HW1 = {"q1": "2", "q2": "3", "q3": "3", "q4": "3", "q5": "2", "q6": "3"}


@dataclass
class Desk:
    root: Path

    @property
    def folder(self):
        return self.root / "交 作业"

    @property
    def sheet(self):
        return self.root / "out" / "grades.csv"

    def roster(self, *rows):
        (self.root / "roster.csv").write_bytes(tables.text(rows).encode())
        return self

    def hand_in(self, name, content):
        (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else nbformat.v4.writes(content).encode())

    def empty_the_folder(self):
        shutil.rmtree(self.folder)
        self.folder.mkdir()

    def words(self, assignment="hw1"):
        return [
            str(assignment),
            str(self.folder),
            f"--roster={self.root}/roster.csv",
            f"--out={self.root}/out",
        ]

    def mark(self, *options, assignment="hw1"):
        grade.main([*self.words(assignment), *(options or ["--trust"])])
        return self.rows()

    def grid(self, name="grades.csv"):
        with (self.root / "out" / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.reader(file))

    def rows(self):
        header, *rows = self.grid()
        return {row[0]: dict(zip(header, row, strict=True)) for row in rows}

    def save(self, grid, separator=",", encoding="utf-8-sig"):
        self.sheet.write_bytes(tables.text(grid, separator).encode(encoding))

    def type_in(self, student_id, **cells):
        header, *rows = self.grid()
        header += [column for column in cells if column not in header]
        rows = [row + [""] * (len(header) - len(row)) for row in rows]
        for column, text in cells.items():
            next(row for row in rows if row[0] == student_id)[header.index(column)] = text
        self.save([header, *rows])

    def page(self, name):
        return (self.root / "out" / name).read_text(encoding="utf-8")

    def reported(self, heading):
        """The lines of the report's section that begins so."""
        sections = [part.strip().split("\n") for part in self.page("report.txt").split("\n\n")]
        return [line.strip() for first, *lines in sections if first.startswith(heading) for line in lines]


def picked(row, *columns):
    return [row[column] for column in columns]


@functools.cache
def loaded(assignment):
    return master.load(master.find(str(assignment)))


def marked(book, assignment="hw1", student_id="007", **limits):
    """The result of one notebook, without the command around it."""
    notebook = Notebook(tuple(map(Cell.of, book.cells)))
    return marker.mark(loaded(assignment), replace(DEFAULT_LIMITS, **limits), student_id, notebook)


def faults(result):
    """Each automatic question without its marks: the mistake's name, or "open"."""
    return {
        column: verdict.mistake or "open" for column, verdict in result.verdicts.items() if not verdict.mark
    }
