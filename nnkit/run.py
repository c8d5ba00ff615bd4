"""The loop over epochs, and the Run that reports on it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, NoReturn

import numpy as np

from nnkit import samples, story
from nnkit.learner import Learner
from nnkit.model import M
from nnkit.problem import Problem
from nnkit.progress import progress
from nnkit.steps import Steps
from nnkit.stopping import BLOWN_UP, OVERFLOWING, Errors, HeldOut, Judge, Limits, State, StopReason, overflows
from nnkit.text import _


@dataclass(frozen=True, eq=False, repr=False)
class Run(Generic[M]):
    """What happened in training, and the model that came of it."""

    model: M
    stop_reason: StopReason
    errors: np.ndarray  # one value an epoch
    steps: Steps[M]
    X: np.ndarray
    y: np.ndarray  # empty without a teacher
    alpha: float | None  # None for a method that has no learning rate
    epsilon: float | None
    validation_errors: np.ndarray | None = None  # on held-out samples, after each epoch

    @property
    def best_epoch(self) -> int:
        """The epoch after which `model` was taken: the best on held-out samples, or else the last."""
        return self.epochs if self.validation_errors is None else int(self.validation_errors.argmin()) + 1

    @property
    def epochs(self) -> int:
        return len(self.errors)

    @cached_property
    def mistakes(self) -> int | None:
        """How many training samples the finished model gets wrong; None if it fits numbers."""
        model, unit = self.model, getattr(self.model, "output_unit", None)
        if model.classes is not None:
            wrong = model.predict(self.X) != self.y
        elif (
            unit and unit.bounded and np.isin(self.y, (unit.off, 1)).all()
        ):  # yes-or-no targets, as they stand
            wrong = (model.output(self.X) >= unit.middle) != (self.y == 1).reshape(len(self.y), -1)
        else:
            return None
        return int(wrong.reshape(len(self.y), -1).any(axis=1).sum())

    def __getattr__(self, name: str) -> NoReturn:
        if name in ("predict", "output", "weights", "bias", "prototypes"):
            raise AttributeError(
                _("That belongs to the trained model. Write run.model.{name}.").format(name=name)
            )
        raise AttributeError(name, name=name, obj=self)

    def __repr__(self) -> str:
        return story.tell(self)


def judge_for(learner: Learner, limits: Limits) -> Judge:
    if learner.fingerprint is not None:
        return Judge(
            limits, learner.frozen_error, np.inf, True, None if learner.shuffle else learner.fingerprint
        )
    untrained = learner.frozen_error(learner.start) + learner.measure(learner.targets) + 1
    return Judge(limits, learner.frozen_error, BLOWN_UP * untrained, False, None, learner.learnt)


def report(
    learner: Learner[M], problem: Problem, limits: Limits, state: State, reason: StopReason, errors: Errors
) -> Run[M]:
    return Run(
        model=learner.model(state),
        stop_reason=reason,
        errors=samples.frozen(errors, float),
        steps=Steps(learner, len(errors)),
        X=problem.X,
        y=problem.y,
        alpha=learner.alpha,
        epsilon=limits.epsilon,
    )


def run_epochs(
    learner: Learner[M], problem: Problem, limits: Limits, held_out: HeldOut | None = None
) -> Run[M]:
    """Sweep through the samples again and again, until there is a reason to stop."""
    with np.errstate(all="ignore"):  # overflow is reported once, as "diverged"
        state, reason, errors = _loop(learner, limits, held_out, watch_weights=False)
        if overflows(state):  # this is rare, and watching for it would slow every tiny network down
            held_out = held_out and HeldOut(held_out.error_of, held_out.patience)
            state, reason, errors = _loop(learner, limits, held_out, watch_weights=True)
    if not (held_out and held_out.best):
        return report(learner, problem, limits, state, reason, errors)
    run = report(learner, problem, limits, held_out.best, reason, errors)
    return replace(run, validation_errors=samples.frozen(held_out.errors, float))


def _loop(
    learner: Learner, limits: Limits, held_out: HeldOut | None, watch_weights: bool
) -> tuple[State, StopReason, Errors]:
    state, shuffler, judge = learner.start, learner.shuffler(), judge_for(learner, limits)
    errors: list[float] = []
    for _epoch in progress(range(limits.max_epochs), _("Training"), learner.effort):
        after, error = learner.sweep(state, learner.order(shuffler))
        if not error < OVERFLOWING or (watch_weights and overflows(after)):
            return state, StopReason.DIVERGED, errors  # this epoch is not kept
        errors.append(error)
        reason, state = judge.verdict(state, after, errors), after
        if held_out and held_out.gives_up(state) and reason in (None, StopReason.MAX_EPOCHS):
            reason = StopReason.STALLED
        if reason:
            return state, reason, errors
    return state, StopReason.MAX_EPOCHS, errors
