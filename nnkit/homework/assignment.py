"""One student's copy of one assignment."""

import copy
import functools
import importlib
import inspect
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nnkit._input import options
from nnkit._text import _
from nnkit.homework import stopwatch
from nnkit.homework.draw import Draw, standard_id
from nnkit.homework.hints import Mistake
from nnkit.homework.questions import Given, Question

NAMES = sorted(path.stem for path in Path(__file__).parent.glob("hw*.py"))


def start(name: str, student_id: str | int = "") -> "Assignment":
    """The assignment, with the numbers that belong to this ID."""
    stopwatch.watch_cells()
    return Assignment(options.one_of("name", name, NAMES), standard_id(student_id))


@dataclass(frozen=True, repr=False)
class Assignment:
    name: str
    student_id: str

    @property
    def questions(self) -> list[Question]:
        return importlib.import_module(f"nnkit.homework.{self.name}").QUESTIONS

    def _question(self, number: int) -> Question:
        return self.questions[options.whole("number", number, least=1, most=len(self.questions)) - 1]

    def given(self, number: int) -> Given:
        """Your numbers for this question. Each is an attribute, as in `.alpha`."""
        return copy.deepcopy(_numbers(self, self._question(number).numbers_of or number))

    def judge(self, number: int, answer: Any) -> None:
        """Raises a Mistake unless the answer is right."""
        self._question(number).judge(self.given(number), answer)

    def check(self, number: int) -> None:
        """Say in one line whether the notebook's answer to this question is right."""
        name = self._question(number).name
        notebook = inspect.stack(0)[1].frame.f_globals  # by name, so that a cell not yet run is no error
        try:
            self.judge(number, notebook.get(name))
            verdict = (
                _("right.") if self.student_id else _("right, but for the practice numbers. Fill in your ID.")
            )
        except Mistake as mistake:
            verdict = str(mistake)
        except KeyboardInterrupt:
            verdict = str(Mistake("endless"))
        print(_("Question {number}: {verdict}").format(number=number, verdict=verdict))
        if warning := stopwatch.warning_about(name):
            print(warning)

    def __repr__(self) -> str:
        if self.student_id:
            return _("{name}, with the numbers for the ID {id}.").format(name=self.name, id=self.student_id)
        return _("{name}, with practice numbers. Fill in your ID above, and run this cell again.").format(
            name=self.name
        )


@functools.lru_cache(64)
def _numbers(assignment: Assignment, number: int) -> Given:
    return assignment.questions[number - 1].numbers(Draw(assignment.name, number, assignment.student_id))
