"""How an epoch's error is measured, and when training stops."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

import numpy as np

from nnkit import options
from nnkit.text import _

State = tuple[np.ndarray, ...]  # everything that training changes, such as (weights, bias)

Errors = list[float] | np.ndarray  # one for each epoch so far

SAFETY_CAP = 100_000  # epochs, when the user sets no cap: nothing may loop for ever
BLOWN_UP = 1e9  # times the error to be expected of an untrained model
OVERFLOWING = 1e200  # an error, or a sum of squared weights, beyond which arithmetic soon gives infinity
STILL = 1e-7  # a relative change in one epoch that counts as none


def _squared(miss: np.ndarray) -> Any:
    """One sum for a table, or one for each table of a stack."""
    return float(np.vdot(miss, miss)) if miss.ndim == 2 else np.einsum("sij,sij->s", miss, miss)


# Each takes y − o, samples x outputs, and adds up over the samples.
MEASURES: dict[str, Callable[[np.ndarray], float]] = {
    "squared": _squared,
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
    model_only: bool = False  # whether a finished model within the tolerance is enough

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

    def met_by(self, error: Any) -> Any:
        return (error == 0) | (error < (self.epsilon or 0))


def overflows(state: State) -> bool:
    flat = np.concatenate(state, axis=None)
    return not flat.dot(flat) < OVERFLOWING  # written so, it catches NaN too


@dataclass
class Judge:
    """Watches one run, and after each epoch gives the first reason to stop that applies."""

    limits: Limits
    frozen_error: Callable[[State], float]
    ceiling: float  # an error above this has blown up
    discrete: bool  # step units can cycle, smooth ones can stall
    fingerprint: Callable[[State], bytes] | None  # None where a repeated state does not mean a cycle
    learnt: int | None = None  # as in Learner
    _seen: set[bytes] = field(default_factory=set)

    def verdict(self, before: State, after: State, errors: Errors) -> StopReason | None:
        error, last_epoch = errors[-1], len(errors) == self.limits.max_epochs
        if error > self.ceiling:
            return StopReason.DIVERGED
        if self.limits.epsilon is None and not last_epoch:
            return None
        # The epoch's error was gathered while the weights moved, so it may flatter the finished model.
        if (self.limits.model_only or self.limits.met_by(error)) and self.limits.met_by(
            self.frozen_error(after)
        ):
            return StopReason.CONVERGED
        if self.limits.epsilon is not None:
            if self._repeats(before, after):
                return StopReason.CYCLE
            if not self.discrete and self._is_still(before, after, errors):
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

    def _is_still(self, before: State, after: State, errors: Errors) -> bool:
        if len(errors) < 2 or not _hardly_differ(errors[-1], errors[-2]):
            return False
        old, new = (np.concatenate(state[: self.learnt], axis=None) for state in (before, after))
        return bool(np.abs(new - old).max() <= STILL * np.abs(new).max())


def _hardly_differ(error: Any, previous: Any) -> Any:
    return abs(error - previous) <= STILL * error


def worth_a_look(errors: Any, previous: Any, epoch: int, ceilings: np.ndarray, limits: Limits) -> np.ndarray:
    """Which of many smooth runs a Judge might stop now. Asking each would cost more than their training."""
    flagged = (errors > ceilings) | (epoch == limits.max_epochs)
    return (
        flagged
        if limits.epsilon is None
        else flagged | limits.met_by(errors) | _hardly_differ(errors, previous)
    )


@dataclass
class HeldOut:
    """Early stopping: watches the error on samples that are not trained on, and remembers the best state."""

    error_of: Callable[[State], float]
    patience: int
    errors: list[float] = field(default_factory=list)
    best: State | None = None
    best_epoch: int = 0

    def gives_up(self, state: State) -> bool:
        self.errors.append(min(OVERFLOWING, self.error_of(state)))
        if self.best is None or self.errors[-1] < self.errors[self.best_epoch - 1]:
            self.best, self.best_epoch = state, len(self.errors)
        return len(self.errors) - self.best_epoch >= self.patience
