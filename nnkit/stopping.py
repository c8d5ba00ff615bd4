"""How an epoch's error is measured, and when training stops."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self

import numpy as np

from nnkit import options
from nnkit.text import _

State = tuple[np.ndarray, ...]  # everything that training changes, such as (weights, bias)

SAFETY_CAP = 100_000  # epochs, when the user sets no cap: nothing may loop for ever
BLOWN_UP = 1e9  # times the error to be expected of an untrained model
OVERFLOWING = 1e200  # an error, or a sum of squared weights, beyond which arithmetic soon gives infinity
STILL = 1e-7  # a relative change in one epoch that counts as none

# Each takes y − o, samples x outputs, and adds up over the samples.
MEASURES: dict[str, Callable[[np.ndarray], float]] = {
    "squared": lambda miss: float(np.vdot(miss, miss)),
    "absolute": lambda miss: float(np.abs(miss).sum()),
    "euclidean": lambda miss: float(np.linalg.norm(miss, axis=1).sum()),
}


class StopReason(StrEnum):
    DIVERGED = "diverged"
    CONVERGED = "converged"
    CYCLE = "cycle"
    STALLED = "stalled"
    MAX_EPOCHS = "max_epochs"

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True)
class Limits:
    """The tolerance and the cap. Without a tolerance, every epoch up to the cap is run."""

    epsilon: float | None
    max_epochs: int

    @classmethod
    def checked(cls, epsilon: float | None, max_epochs: int | None) -> Self:
        if epsilon is None and max_epochs is None:
            raise ValueError(
                _("epsilon and max_epochs are both None, so nothing says when to stop. Give one.")
            )
        return cls(
            None if epsilon is None else options.not_negative("epsilon", epsilon),
            SAFETY_CAP if max_epochs is None else options.whole("max_epochs", max_epochs, least=1),
        )

    def met_by(self, error: float) -> bool:
        return error == 0 or error < (self.epsilon or 0)


def overflows(state: State, error: float) -> bool:
    total = error
    for array in state:
        total += np.vdot(array, array)
    return not total < OVERFLOWING  # written so, it catches NaN too


@dataclass
class Judge:
    """Watches one run, and after each epoch gives the first reason to stop that applies."""

    limits: Limits
    frozen_error: Callable[[State], float]
    untrained_error: float
    discrete: bool  # step units can cycle, smooth ones can stall
    fingerprint: Callable[[State], bytes] | None  # None where a repeated state does not mean a cycle
    _seen: set[bytes] = field(default_factory=set)

    def verdict(self, before: State, after: State, errors: list[float]) -> StopReason | None:
        error, last_epoch = errors[-1], len(errors) == self.limits.max_epochs
        if error > BLOWN_UP * self.untrained_error:
            return StopReason.DIVERGED
        if self.limits.epsilon is None and not last_epoch:
            return None
        # The epoch's error was gathered while the weights moved, so it may flatter the finished model.
        if self.limits.met_by(error) and self.limits.met_by(self.frozen_error(after)):
            return StopReason.CONVERGED
        if self.limits.epsilon is not None:
            if self._repeats(before, after):
                return StopReason.CYCLE
            if not self.discrete and _is_still(before, after, errors):
                return StopReason.STALLED
        return StopReason.MAX_EPOCHS if last_epoch else None

    def _repeats(self, before: State, after: State) -> bool:
        if self.fingerprint is None:
            return False
        if not self._seen:
            self._seen.add(self.fingerprint(before))
        count = len(self._seen)
        self._seen.add(self.fingerprint(after))
        return len(self._seen) == count


def _is_still(before: State, after: State, errors: list[float]) -> bool:
    if len(errors) < 2 or abs(errors[-1] - errors[-2]) > STILL * errors[-1]:
        return False
    old, new = np.concatenate(before, axis=None), np.concatenate(after, axis=None)
    return bool(np.abs(new - old).max() <= STILL * np.abs(new).max())
