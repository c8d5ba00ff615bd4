"""Finding each student's notebook among the files that a school's platform delivers."""

import json
import re
import unicodedata
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, NamedTuple

from instructor.grading.roster import Student
from instructor.master import Master
from nnkit import language
from nnkit.homework.draw import standard_id

MOST_BYTES = 50_000_000
MOST_IN_A_ZIP = 20
_CLUTTER = re.compile(r"(^|/)(\.|__MACOSX/|Thumbs\.db$|desktop\.ini$)")


class Cell(NamedTuple):
    kind: str
    grade_id: str
    source: str


@dataclass(frozen=True)
class Submission:
    """A student's cells if `status` is "graded"; otherwise the status says why there are none."""

    status: str
    files: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()

    @property
    def edition(self) -> str | None:
        return language.of_notebook("".join(cell.source for cell in self.cells)) if self.cells else None


@dataclass
class Delivery:
    by_student: dict[Student, Submission] = field(default_factory=dict)
    unmatched: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)  # beside a notebook that was marked


def collect(folder: Path, students: list[Student], master: Master, apart: list[Path]) -> Delivery:
    """`apart` holds the roster and the results, which may lie inside the folder."""
    if not folder.is_dir():
        raise ValueError(
            f"There is no folder {folder}. Unpack the download, and give the folder that it makes."
        )
    delivery, by_id = Delivery(), {standard_id(student.id): student for student in students}
    pattern = re.compile("|".join(map(_standing_alone, sorted(by_id, key=len, reverse=True))))
    files: dict[Student, list[Path]] = {student: [] for student in students}
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if (
            path.is_file()
            and not _CLUTTER.search(name)
            and not any(map(path.resolve().is_relative_to, apart))
        ):
            owners = _owners(name, pattern, master.name)
            if len(owners) == 1 and not path.is_symlink():
                files[by_id[owners.pop()]].append(path)
            else:
                delivery.unmatched.append(name)
    for student, paths in files.items():
        found = [
            (path.relative_to(folder).as_posix(), cells) for path in paths for cells in _notebooks_in(path)
        ]
        delivery.by_student[student] = submission = _choose(found, master)
        delivery.unused += [name for name, _cells in found if name not in submission.files]
    return delivery


def _standing_alone(student_id: str) -> str:
    """The ID, but not as part of a longer number or word."""
    before, after = (r"\d" if end.isdigit() else "[a-z0-9]" for end in (student_id[0], student_id[-1]))
    return f"(?<!{before}){re.escape(student_id)}(?!{after})"


def _owners(name: str, pattern: re.Pattern[str], assignment: str) -> set[str]:
    """The IDs in the file's name or, if it has none, in the nearest folder's that has any."""
    for part in reversed(unicodedata.normalize("NFKC", name).casefold().split("/")):
        part = re.sub(rf"{re.escape(assignment.casefold())}|\(\d\)", " ", part)  # neither is the ID 1
        if owners := set(pattern.findall(part)):
            return owners
    return set()


def _notebooks_in(path: Path) -> list[tuple[Cell, ...] | None]:
    """The cells of the file, whatever its ending, or of each notebook in a zip. None if it is unreadable."""
    try:
        if not zipfile.is_zipfile(path):
            with path.open("rb") as file:
                return [_cells(file)]
        with zipfile.ZipFile(path) as archive:
            names = [
                name
                for name in archive.namelist()
                if name.lower().endswith(".ipynb") and not _CLUTTER.search(name)
            ]
            return (
                [_cells(archive.open(name)) for name in names] if 0 < len(names) <= MOST_IN_A_ZIP else [None]
            )
    except (OSError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error):
        return [None]


def _cells(file: IO[bytes]) -> tuple[Cell, ...] | None:
    """Only the sources are read, so a notebook that breaks the schema elsewhere is still marked."""
    try:
        return tuple(
            Cell(
                str(cell["cell_type"]),
                str(cell.get("metadata", {}).get("nbgrader", {}).get("grade_id", cell.get("id", ""))),
                "".join(cell["source"]).replace("\r\n", "\n").encode(errors="replace").decode(),
            )
            for cell in json.loads(file.read(MOST_BYTES))["cells"]
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _choose(found: list[tuple[str, tuple[Cell, ...] | None]], master: Master) -> Submission:
    def belongs(cell: Cell) -> bool:
        return cell.grade_id.startswith(f"{master.name}-") or f'start("{master.name}"' in cell.source

    ours = [(name, cells) for name, cells in found if cells and any(map(belongs, cells))]
    if len({cells for _name, cells in ours}) == 1:
        return Submission("graded", (ours[0][0],), ours[0][1])
    names = tuple(dict.fromkeys(name for name, _cells in ours or found))
    if ours:
        return Submission("duplicate", names)
    if not found:
        return Submission("missing")
    return Submission("wrong assignment" if all(cells for _name, cells in found) else "unreadable", names)
