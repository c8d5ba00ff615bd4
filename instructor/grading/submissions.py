"""Finding each student's notebook among the files that a school's platform delivers."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from instructor.grading.notebooks import CLUTTER, Notebook, notebooks_in
from instructor.grading.owners import Owners
from instructor.grading.roster import Student
from instructor.master import Master

_Found = list[tuple[str, Notebook | None]]  # with the name of each one's file


@dataclass(frozen=True)
class Submission:
    """A student's notebook if `status` is "graded"; otherwise the status says why there is none."""

    status: str
    files: tuple[str, ...] = ()
    notebook: Notebook | None = None


@dataclass
class Delivery:
    by_student: dict[Student, Submission] = field(default_factory=dict)
    unmatched: list[str] = field(default_factory=list)  # each file, and why
    unused: list[str] = field(default_factory=list)  # beside a notebook that was marked


def collect(folder: Path, students: list[Student], master: Master, apart: list[Path]) -> Delivery:
    """`apart` holds the roster and the results, which may lie inside the folder."""
    if not folder.is_dir():
        raise ValueError(
            f"There is no folder {folder}. Unpack the download, and give the folder that it makes."
        )
    delivery, owners = Delivery(), Owners(students, master.name)
    named: dict[Student, _Found] = defaultdict(list)
    nameless: dict[Student, _Found] = defaultdict(list)
    disputed: dict[Student, list[str]] = defaultdict(list)
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder).as_posix()
        if not path.is_file() or CLUTTER.search(name) or any(map(path.resolve().is_relative_to, apart)):
            continue
        if path.is_symlink():
            delivery.unmatched.append(f"{name}: a link is not followed")
            continue
        for notebook in notebooks_in(path):
            claim = owners.claim(name, notebook.typed_id if notebook else "")
            delivery.unmatched += [f"{name}: {claim.doubt}"] * bool(claim.doubt)
            for student in claim.students:
                if claim.doubt:
                    disputed[student].append(name)
                else:
                    (nameless if claim.by_notebook_alone else named)[student].append((name, notebook))
    for student in students:
        found = named[student] + nameless[student]
        submission = _choose(named[student], master)
        if submission.status != "graded":
            submission = _choose(found, master)
        if submission.status not in ("graded", "duplicate") and disputed[student]:
            submission = Submission("unclear", tuple(disputed[student]))
        delivery.by_student[student] = submission
        delivery.unused += [name for name, _notebook in found if name not in submission.files]
    return delivery


def _belongs(notebook: Notebook, master: Master) -> bool:
    """By its name in the cells; or else by the handout's text, since nbgrader's IDs may be anything."""
    cells = notebook.cells
    if any(
        cell.id.startswith(f"{master.name}-") or f'start("{master.name}"' in cell.source for cell in cells
    ):
        return True
    texts = {cell.source for cell in master.given} - master.blanks
    shared = len(texts & {cell.source.strip() for cell in cells})
    expected = {cell_id for part in master.parts for cell_id in part.answer_cells}
    has_ids = 2 * len(expected & {cell.id for cell in cells}) > len(expected)
    return 2 * shared > len(texts) or (has_ids and bool(shared or not texts))


def _choose(found: _Found, master: Master) -> Submission:
    ours = [(name, notebook) for name, notebook in found if notebook and _belongs(notebook, master)]
    if len({notebook for _name, notebook in ours}) == 1:
        name, notebook = max(ours, key=lambda item: sum(len(cell.outputs) for cell in item[1].cells))
        return Submission("graded", (name,), notebook)
    names = tuple(dict.fromkeys(name for name, _notebook in ours or found))
    if ours:
        return Submission("duplicate", names)
    if not found:
        return Submission("missing")
    return Submission("wrong assignment" if all(book for _name, book in found) else "unreadable", names)
