"""Judging one answer as it stands now. The hidden cell runs here, out of the reach of the student's code."""

import contextlib
import io
from dataclasses import dataclass, replace
from typing import Any

from instructor.grading.remote import Names, Remote
from instructor.grading.session import Session, Stopped
from instructor.marking import HiddenMistake
from instructor.master import Part
from nnkit.homework.hints import Mistake


@dataclass(frozen=True)
class Finding:
    mistake: str  # "" if the answer is right
    hidden: bool = False
    trouble: str = ""  # what on this machine may have caused the mistake
    by_chance: bool = False  # the notebook has drawn random numbers
    as_lists: bool = False  # right only when read so
    error: str = ""  # what the hidden cell raised, which only a master's author is shown


class Judge:
    def __init__(self, session: Session, student_id: str) -> None:
        self._session, self._id = session, student_id
        self._stopped_by: dict[str, Finding] = {}  # a function is waited for only once

    def __call__(self, part: Part) -> Finding:
        self._session.resume()
        functions = ""
        try:
            facts = [self._session.ask("about", name) for name in part.answers]
            if (functions := str([part.column, *(fact.get("code") for fact in facts)])) in self._stopped_by:
                return self._stopped_by[functions]
            found = self._test(part) if all(fact.get("defined") for fact in facts) else Finding("blank")
        except Stopped as cause:
            return self._stopped_by.setdefault(functions, Finding("endless", trouble=str(cause)))
        if not found.mistake:
            return found

        def first(key: str) -> Any:
            return next(filter(None, (fact.get(key) for fact in facts)), "")

        return replace(
            found,
            mistake="cell_fails" if found.mistake == "blank" and first("unfinished") else found.mistake,
            trouble=" ".join(str(found.trouble or first("trouble")).split())[:150],
            by_chance=bool(first("by_chance")),
        )

    def _test(self, part: Part) -> Finding:
        found = self._attempt(part, Remote(self._session))
        may_retry = (
            found.mistake == "wrong" and part.check is None
        )  # `== [1, 2]` is no reason to refuse an array
        if may_retry and not self._attempt(part, Remote(self._session, as_lists=True)).mistake:
            return Finding("", as_lists=True)
        return found

    def _attempt(self, part: Part, remote: Remote) -> Finding:
        answers: dict[str, Any] = {}
        try:
            answers = {name: remote.value("get", name) for name in part.answers}
            names = Names(remote, {"student_id": self._id, **answers})
            with contextlib.redirect_stdout(io.StringIO()), contextlib.closing(names):
                exec(f"{part.prelude}\n{part.source}", names.data, names)
        except Exception as error:
            if isinstance(error, Mistake):
                mistake = error.name
            elif any(value is None or value is ... for value in answers.values()):
                mistake = "blank"
            else:
                mistake = "raises" if error is remote.raised else "wrong"
            return Finding(mistake, isinstance(error, HiddenMistake), remote.trouble, error=repr(error))
        return Finding("")
