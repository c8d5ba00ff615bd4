"""When training stops."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

import numpy as np

from nnkit._input import options
from nnkit._models.model import Array, State
from nnkit._text import _
from nnkit._training.learner import Learner, numbers_in

Errors = list[float] | Array  # one for each epoch so far

SAFETY_CAP = 100_000  # epochs, when the user sets no cap: nothing may loop for ever
BLOWN_UP = 1e9  # times the error to be expected of an untrained model
OVERFLOWING = 1e200  # an error, or a sum of squared weights, beyond which arithmetic soon gives infinity
USUAL_EPSILON = 0.01
USEFUL = (
    0.15  # the most that 9 rows in 10 may be missed by, as a share of y's typical distance from its median
)
STILL = 1e-7  # a relative change in one epoch that counts as none


class StopReason(StrEnum):
    DIVERGED = "diverged"
    CONVERGED = "converged"
    CYCLE = "cycle"
    STALLED = "stalled"
    MAX_EPOCHS = "max_epochs"

    def __repr__(self) -> str:
        return repr(self.value)


@dataclass(frozen=True)
class StopRule:
    """Without a tolerance, every epoch up to the cap is run."""

    epsilon: float | None
    max_epochs: int
    by_model_alone: bool = False  # whether a finished model within the tolerance is enough
    must_be_useful: bool = False  # whether a fit of numbers must also be near for most rows
    held_out: tuple[Array, ...] = ()  # inputs and targets, for early stopping
    patience: int = 0

    def met_by(self, error: Any) -> Any:
        return (error == 0) | (error < (self.epsilon or 0))

    def might_stop(self, errors: Array, previous: Array, epochs: int, ceilings: Array) -> Array:
        """Which of many smooth runs a Judge could stop now. Asking each would cost more than training."""
        flagged = (errors > ceilings) | (epochs == self.max_epochs)
        return (
            flagged
            if self.epsilon is None
            else flagged | self.met_by(errors) | _hardly_differ(errors, previous)
        )


def stop_rule(epsilon: Any, max_epochs: Any) -> StopRule:
    if epsilon == "auto":  # a few large targets make any ε easy to meet, since the rest are scaled to nothing
        return replace(stop_rule(USUAL_EPSILON, max_epochs), must_be_useful=True)
    if epsilon is None and max_epochs is None:
        raise ValueError(_("epsilon and max_epochs are both None, so nothing says when to stop. Give one."))
    return StopRule(
        None if epsilon is None else options.not_negative("epsilon", epsilon),
        SAFETY_CAP if max_epochs is None else options.whole("max_epochs", max_epochs, least=1),
    )


def epoch_cap(max_epochs: Any, affordable: float, least: int, most: int) -> Any:
    """The user's cap, or for "auto" the epochs that a second or two of work affords."""
    return min(max(int(affordable), least), most) if max_epochs == "auto" else max_epochs


def spreads(Y: Array) -> Array:
    """For each column, the typical distance from its median, among the rows that differ from that."""
    distances = np.abs(Y - np.median(Y, axis=0))
    return np.array([np.median(column[column > 0]) if column.any() else np.inf for column in distances.T])


def overflows(state: State) -> bool:
    flat = numbers_in(state)
    return not flat.dot(flat) < OVERFLOWING  # written so, it catches NaN too


def _hardly_differ(error: Any, previous: Any) -> Any:
    return abs(error - previous) <= STILL * error


class Judge:
    """Watches one run, and after each epoch gives the first reason to stop that applies."""

    def __init__(self, learner: Learner, stop: StopRule) -> None:
        self.learner, self.stop = learner, stop
        self.held_out_errors: list[float] = []
        self.best: State | None = None  # the state with the least of them
        self._best_epoch, self.ceiling = 0, np.inf  # an error above the ceiling has blown up
        if learner.fingerprint:
            self._seen = {learner.fingerprint(learner.start)}
        else:
            self.ceiling = BLOWN_UP * (
                learner.error_at(learner.start) + learner.measure(learner.data[-1]) + 1
            )

    def verdict(self, before: State, after: State, errors: Errors) -> StopReason | None:
        stop, error = self.stop, errors[-1]
        is_last, is_out_of_patience = len(errors) == stop.max_epochs, stop.held_out and self._gives_up(after)
        if error > self.ceiling:
            return StopReason.DIVERGED
        if stop.epsilon is None and not is_last:
            return StopReason.STALLED if is_out_of_patience else None
        # The epoch's error was gathered while the weights moved, so it may flatter the finished model.
        if (stop.by_model_alone or stop.met_by(error)) and self._is_good(after):
            return StopReason.CONVERGED
        if stop.epsilon is not None and self._repeats(after):
            return StopReason.CYCLE
        if is_out_of_patience or (stop.epsilon is not None and self._is_still(before, after, errors)):
            return StopReason.STALLED
        return StopReason.MAX_EPOCHS if is_last else None

    def _is_good(self, state: State) -> bool:
        learner = self.learner
        misses = learner.misses_at(state)
        if not self.stop.met_by(learner.measure(misses)):
            return False
        if not self.stop.must_be_useful or learner.problem.classes is not None:
            return True
        return bool((np.quantile(np.abs(misses), 0.9, axis=0) <= USEFUL * self._spreads).all())

    @cached_property
    def _spreads(self) -> Array:
        return spreads(self.learner.data[-1])

    def _repeats(self, state: State) -> bool:
        if not self.learner.fingerprint or self.learner.shuffle:  # in another order, the way may lead on
            return False
        count = len(self._seen)
        self._seen.add(self.learner.fingerprint(state))
        return len(self._seen) == count

    def _is_still(self, before: State, after: State, errors: Errors) -> bool:
        if self.learner.fingerprint or len(errors) < 2 or not _hardly_differ(errors[-1], errors[-2]):
            return False
        old, new = (numbers_in(state[: len(state) - self.learner.counters]) for state in (before, after))
        return bool(np.abs(new - old).max() <= STILL * np.abs(new).max())

    def _gives_up(self, state: State) -> bool:
        errors = self.held_out_errors
        errors.append(min(OVERFLOWING, self.learner.error_at(state, self.stop.held_out)))
        if self.best is None or errors[-1] < errors[self._best_epoch - 1]:
            self.best, self._best_epoch = state, len(errors)
        return len(errors) - self._best_epoch >= self.stop.patience
