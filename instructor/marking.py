"""What a master's hidden cells call. Each check raises unless the answer is right."""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from nnkit.homework import Assignment, Draw, answers, questions
from nnkit.homework.hints import Mistake

PUBLIC_PROBES, HIDDEN_PROBES = 12, 60


class HiddenMistake(Mistake):
    """One that the student's self-check could not show."""


@dataclass(frozen=True)
class Key:
    """`model(*probe(draw), mistake="")` is the right function. Given a mistake's name, it makes that one."""

    model: Callable[..., Any]
    probe: Callable[[Draw], Sequence[Any]]
    mistakes: Sequence[str]

    def record(self, draw: Draw, count: int) -> questions.Probes:
        """So many probes, and then as many more as it takes to tell all the variants apart."""
        variants = ["", *self.mistakes]
        calls: list[list[Any]] = []
        results: dict[str, list[Any]] = {variant: [] for variant in variants}
        alike = Counter(dict.fromkeys(itertools.combinations(variants, 2), 2))  # each pair must differ twice
        for _attempt in range(2000):
            arguments = [np.asarray(value).tolist() for value in self.probe(draw)]
            found = {variant: self._result(variant, arguments) for variant in variants}
            parted = {(a, b) for a, b in alike if not answers.same(found[a], found[b], 1e-4)}
            if parted or len(calls) < count:
                calls.append(arguments)
                for variant in variants:
                    results[variant].append(found[variant])
            alike -= Counter(parted)
            if not alike and len(calls) >= count:
                return {"arguments": calls, "right": results.pop(""), "wrong": results}
        raise ValueError(f"No probe tells these variants apart: {sorted(alike)}")

    def _result(self, mistake: str, arguments: list[Any]) -> Any:
        try:
            return questions.call(partial(self.model, mistake=mistake), arguments)
        except Mistake:
            if not mistake:
                raise
            return None


def require(hw: Assignment, number: int, answer: Any, key: Key | None = None) -> None:
    """The self-check first, so that feedback repeats its hint; then probes that the student has not seen."""
    hw.judge(number, answer)
    if key is not None:
        probes = key.record(Draw("hidden", hw.name, number, hw.student_id), HIDDEN_PROBES)
        try:
            questions.judge_function(answer, probes)
        except Mistake as mistake:
            raise HiddenMistake(mistake.name) from None
