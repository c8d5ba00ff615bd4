"""A student's cells, run a statement at a time.

*Trouble* is a failure that may be this machine's fault: a package or a file that is not here, nobody to
answer `input()`, a limit. The statement is then passed over, and whatever depends on it is in doubt.
Any other error ends its cell, as it did for the student.
"""

import builtins
import re
import sys
from collections import deque
from types import ModuleType
from typing import Any

import numpy as np
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from instructor.grading.inside import statements
from instructor.grading.inside.statements import ANY_NAME, Statement
from nnkit import homework
from nnkit.homework.draw import standard_id

_IDLE_MAGICS = ["pip", "conda", "mamba", "micromamba", "uv", "matplotlib", "timeit", "debug"]
_MOST_PROMPTS = 1000


def _nothing(*_arguments: Any, **_options: Any) -> None:
    pass


class _Shell(InteractiveShell):
    enable_gui = showtraceback = system = _nothing  # no window, no reader, and no `!pip install`


class Notebook:
    def __init__(self, student_id: str) -> None:
        self.shell = _Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
        self.id = self.typed_id = self.shell.user_ns["student_id"] = student_id
        self.waiting: deque[Statement] = deque()
        self.checks: list[int] = []  # the questions whose checks have been called
        self.trouble = ""  # of the running statement or call
        self.in_doubt: dict[str, str] = {}  # the trouble, by the names that it has reached
        self.unfinished: set[str] = set()  # names that a cell did not reach, through an error of its own
        self._ran_for_student, self._prompts = False, 0
        for magic in _IDLE_MAGICS:
            self.shell.register_magic_function(_nothing, "line_cell", magic)
        builtins.input, sys.breakpointhook = self._input, _nothing
        homework.start = lambda name, student_id="": homework.Assignment(name, self.id)
        homework.Assignment.check = lambda _hw, number: self.checks.append(int(number))  # type: ignore[method-assign,assignment]

    def _input(self, _prompt: object = "") -> str:
        self.trouble, self._prompts = "input(), with nobody to answer", self._prompts + 1
        if self._prompts > _MOST_PROMPTS:
            raise EOFError
        return ""

    def load(self, cell: str, ran_for_student: bool) -> None:
        self.waiting.clear()
        self._ran_for_student = ran_for_student
        try:
            self.waiting.extend(statements.split(cell))
        except (SyntaxError, ValueError, RecursionError) as error:
            names = re.findall(r"(?m)^\s*(?:def +)?(\w+) *[(=,]", cell)
            if ran_for_student:  # in a newer Python, perhaps
                self.in_doubt |= dict.fromkeys(names, _named(error))
            self.unfinished.update(names)

    def step(self, trouble: str = "") -> None:
        """Run the next statement, unless its trouble is known already."""
        statement, self.trouble = self.waiting.popleft(), trouble
        error = None if trouble else self.shell.run_cell(statement.source, silent=True).error_in_exec
        if error is not None:
            self.examine(error, unexpected=self._ran_for_student)
        self._spread_doubt(statement, failed=bool(trouble) or error is not None)
        self.unfinished -= statement.binds
        if error is not None and not self.trouble:
            if not isinstance(error, NotImplementedError):  # which is how nbgrader leaves a blank
                self.unfinished.update(*(rest.binds for rest in [statement, *self.waiting]))
            self.waiting.clear()
        elif error is not None and statement.is_import:
            from unittest.mock import MagicMock

            # It accepts any use, so that a loop which also draws with seaborn still does its sums.
            self.shell.user_ns.update({name: MagicMock() for name in statement.binds})
        if (typed := standard_id(self.shell.user_ns.get("student_id", self.id))) != self.id:
            self.typed_id = self.typed_id if self.trouble else typed
        self.shell.user_ns["student_id"] = self.id

    def examine(self, error: BaseException, unexpected: bool = False) -> None:
        """Note the error if it is trouble. `unexpected` says that the student's saved cell shows none."""
        if isinstance(error, MemoryError):
            raise error
        if isinstance(error, NameError):
            self.trouble = self.trouble or self.doubt_about(error.name or "", ANY_NAME)
        elif unexpected or isinstance(error, ImportError | OSError | EOFError | UsageError):
            self.trouble = self.trouble or _named(error)

    def doubt_about(self, *names: str) -> str:
        return next((self.in_doubt[name] for name in sorted(names) if name in self.in_doubt), "")

    def _spread_doubt(self, statement: Statement, failed: bool) -> None:
        self.trouble = self.trouble or self.doubt_about(*statement.reads)
        values = {name: self.shell.user_ns.get(name) for name in statement.reads}
        changed = {name for name in statement.changes if not isinstance(values.get(name), ModuleType)}
        if failed:  # it may have been about to fill them
            changed |= {name for name, value in values.items() if isinstance(value, list | dict | np.ndarray)}
        if self.trouble:
            self.in_doubt |= dict.fromkeys((statement.binds | changed) - {"student_id", "hw"}, self.trouble)
        elif not failed:
            for name in statement.binds - {ANY_NAME}:
                self.in_doubt.pop(name, None)


def _named(error: BaseException) -> str:
    is_cramped = "failed to map" in str(error) or "allocate memory" in str(error)  # as large libraries say it
    return "too little memory (--memory): " * is_cramped + f"{type(error).__name__}: {error}"
