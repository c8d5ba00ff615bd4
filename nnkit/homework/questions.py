"""The kinds of question: a calculation, something to construct, and a function."""

import contextlib
import copy
import io
import itertools
import json
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib import resources
from types import SimpleNamespace
from typing import Any

import numpy as np

from nnkit._text import _
from nnkit.homework import answers
from nnkit.homework.draw import Draw
from nnkit.homework.hints import Mistake

Probes = dict[str, Any]  # "arguments" of each call, the "right" results, and the "wrong" ones by mistake
_READABLE = 110  # letters; longer arguments would bury the hint


class Given(SimpleNamespace):
    """A student's numbers for one question."""

    def __repr__(self) -> str:
        return "\n".join(f"{name} = {_shown(value)}" for name, value in vars(self).items())


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.size > 64:
        return _("(an array of shape {shape})").format(shape=value.shape)
    return str(value.tolist() if isinstance(value, np.ndarray) else value)


@dataclass(frozen=True)
class Question:
    """`judge` raises a Mistake unless the answer is right. `propose` gives None to be asked again."""

    name: str  # of the variable that holds the answer
    propose: Callable[[Draw], Given | None]
    judge: Callable[[Given, Any], None]
    numbers_of: int | None = field(
        default=None, kw_only=True
    )  # an earlier question, if it shares its numbers

    def numbers(self, draw: Draw) -> Given:
        return next(filter(None, (self.propose(draw) for _attempt in itertools.count())))


@dataclass(frozen=True)
class Calculation(Question):
    work: Callable[[Given, str], Any]
    mistakes: Sequence[str]


def calculation(
    name: str,
    propose: Callable[[Draw], Given | None],
    work: Callable[[Given, str], Any],
    mistakes: Sequence[str],
    tolerance: float = 1e-4,
    numbers_of: int | None = None,
) -> Calculation:
    """A question with one right result: `work(given, mistake)` with no mistake.

    The tolerance also keeps the mistakes' results apart. A result in whole numbers must be met exactly.
    """

    def telling(draw: Draw) -> Given | None:
        """Only numbers on which each mistake gives a result of its own."""
        if (given := propose(draw)) is None:
            return None
        results: list[Any] = []
        for mistake in ["", *mistakes]:
            result = answers.plain(work(given, mistake))
            if any(answers.same(result, earlier, 2.5 * tolerance) for earlier in results):
                return None
            results.append(result)
        return given

    def judge(given: Given, answer: Any) -> None:
        right = np.asarray(work(given, ""))
        found, is_count = answers.array(answer, *right.shape), right.dtype.kind == "i"
        if (close := np.abs(found - right) <= (1e-4 if is_count else tolerance)).all():
            return
        if is_count and any((found == right + miss).all() for miss in (-1, 1)):
            raise Mistake("off_by_one")
        for mistake in mistakes:
            if (np.abs(found - work(given, mistake)) <= tolerance).all():
                raise Mistake(mistake)
        if found.any() and any(np.allclose(right.round(places), found) for places in range(4)):
            raise Mistake("too_rough")
        message = (
            _("The first difference is in row {place}.")
            if right.ndim == 2
            else _("The first difference is in number {place}.")
        )
        raise Mistake("wrong", message.format(place=np.argwhere(~close)[0, 0] + 1) if right.ndim else "")

    return Calculation(name, telling, judge, work, mistakes, numbers_of=numbers_of)


def function(name: str, parts: Sequence[str] = ()) -> Question:
    """A function, tried on the public probes. These are results only, recorded from the master.

    `parts` names what it returns, if that is several things.
    """

    def judge(_given: Given, answer: Any) -> None:
        recorded = resources.files("nnkit.homework").joinpath("probes.json").read_text(encoding="utf-8")
        judge_function(answer, json.loads(recorded)[name], parts)

    return Question(name, lambda _draw: Given(), judge)


def judge_function(answer: Any, probes: Probes, parts: Sequence[str] = ()) -> None:
    if not callable(answer):
        raise Mistake("blank" if answers.plain(answer) in (None, "...") else "not_a_function")
    results, failures = [], []
    for arguments in probes["arguments"]:
        try:
            results.append(call(answer, arguments))
        except Mistake as failure:
            if failure.name not in ("raises", "truncated"):
                raise
            results.append(None)
            failures.append(failure)
    agreed = list(map(answers.same, results, probes["right"]))
    if all(agreed):
        return
    for mistake, wrong in probes["wrong"].items():
        if all(map(answers.same, results, wrong)):
            raise Mistake(mistake)
    if failures:
        raise failures[0]
    first = agreed.index(False)
    found, right, arguments = results[first], probes["right"][first], str(probes["arguments"][first])[1:-1]
    if not parts:
        said = [_difference(_("result"), found, right)]
    elif isinstance(found, list) and len(found) == len(parts):
        said = list(map(_difference, parts, found, right))
    else:
        said = [_("Return {parts}, in this order.").format(parts=", ".join(parts))]
    if len(arguments) <= _READABLE:
        said.append(_("The arguments were {arguments}.").format(arguments=arguments))
    shaped = answers.layout(found) == answers.layout(right)
    raise Mistake("wrong" if shaped else "shape", " ".join(filter(None, said)))


def _difference(name: str, found: Any, right: Any) -> str:
    """The first place where one part of a result is wrong, if there is one."""
    if answers.layout(found) != answers.layout(right):
        return _("{name} must have the shape {shape}.").format(name=name, shape=np.shape(right))
    places = zip(np.ndindex(np.shape(right)), answers.flat(found), answers.flat(right), strict=True)
    for place, ours, theirs in places:
        if not answers.same(ours, theirs):
            return _("{name} is {found}, not {right}.").format(
                name=name + (str(list(place)) if place else ""),
                found=answers.told_from(ours, theirs, 4),
                right=answers.told_from(theirs, ours, 4),
            )
    return ""


def call(answer: Callable[..., Any], arguments: list[Any]) -> Any:
    """The function's plain result. Lists are passed as arrays, of whole numbers if they hold no others."""
    given = [np.array(value) if isinstance(value, list) else value for value in arguments]
    passed = copy.deepcopy(given)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            np.errstate(all="ignore"),
            contextlib.redirect_stdout(io.StringIO()),
        ):
            result = answers.plain(answer(*passed))
    except (Exception, SystemExit) as error:
        name, said = answers.name_of(error), " ".join(f"{type(error).__name__}: {error}".split())
        raise Mistake(name, said[:200] * (name == "raises")) from None
    if not all(map(np.array_equal, given, passed)):
        raise Mistake("in_place")
    if result is None:
        raise Mistake("returns_nothing")
    return answers.complete(result)
