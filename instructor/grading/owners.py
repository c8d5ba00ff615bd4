"""Whose a file is. The clues are the platform's prefix, an ID in its name, and the notebook's ID."""

import re
import unicodedata
from dataclasses import dataclass

from instructor.grading.roster import Student
from nnkit.homework.draw import standard_id

_MOODLE = re.compile(r"(?:^|/)([^/]*?)_(\d+)_assignsubmission_[a-z]+")  # full name, participant
_CANVAS = re.compile(r"(?:^|/)([^/_]+)(?:_late)?_(\d+)_\d+_(?=[^/]*$)")  # lastfirst, user, attachment


@dataclass(frozen=True)
class Claim:
    students: frozenset[Student]  # those whom the clues point to
    doubt: str = ""  # why they settle nothing
    by_notebook_alone: bool = False


class Owners:
    def __init__(self, students: list[Student], assignment: str) -> None:
        self._students, self._assignment = students, assignment.casefold()
        self._by_id = {standard_id(student.id): student for student in students}
        self._by_number = {student.number: student for student in students if student.number}
        self._pattern = re.compile("|".join(map(_standing_alone, sorted(self._by_id, key=len, reverse=True))))

    def claim(self, name: str, typed_id: str) -> Claim:
        name = unicodedata.normalize("NFKC", name).casefold()
        typist = self._by_id.get(typed_id)
        typed = {typist} if typist else set()
        prefix = _MOODLE.search(name) or _CANVAS.search(name)
        sender = self._sender(*prefix.groups()) if prefix else set()
        if prefix and (sender or prefix.re is _MOODLE):  # students' own names can look like Canvas's
            name = f"{name[: prefix.start()]}/{name[prefix.end() :]}"
        named = self._ids_in(name)
        if not prefix and len(named) == 1:
            return Claim(frozenset(named))  # another ID in the notebook is reported with its marks
        clues = {"the platform": sender, "the file's name": named, "the notebook": typed}
        clues = {source: students for source, students in clues.items() if students}
        if not clues:
            return Claim(frozenset(), "no clue points to anyone on the roster")
        if len(agreed := set.intersection(*clues.values())) == 1:
            return Claim(frozenset(agreed), by_notebook_alone=not sender and not named)
        doubt = "; ".join(
            f"{source} says {' or '.join(sorted(f'{student.id} {student.name}' for student in students))}"
            for source, students in clues.items()
        )
        return Claim(frozenset(sender or named), doubt)

    def _sender(self, name: str, number: str) -> set[Student]:
        if number in self._by_number:
            return {self._by_number[number]}
        return {student for student in self._students if _same_name(name, student.name)}

    def _ids_in(self, name: str) -> set[Student]:
        """Those in the file's name or, if it has none, in the nearest folder's that has any."""
        for part in reversed(name.split("/")):
            part = re.sub(rf"{re.escape(self._assignment)}|\(\d\)", " ", part)  # neither is the ID 1
            if found := self._pattern.findall(part):
                return {self._by_id[student_id] for student_id in found}
        return set()


def _standing_alone(student_id: str) -> str:
    """The ID, but not as part of a longer number or word."""
    before, after = (r"\d" if end.isdigit() else "[a-z0-9]" for end in (student_id[0], student_id[-1]))
    return f"(?<!{before}){re.escape(student_id)}(?!{after})"


def _same_name(one: str, other: str) -> bool:
    """Whichever part comes first, and without spaces or marks, as Canvas writes it."""
    one, other = (re.sub(r"[\W_]", "", standard_id(name)) for name in (one, other))
    return 0 < len(one) == len(other) and one in other + other
