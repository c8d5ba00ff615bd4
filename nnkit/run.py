"""The loop over epochs, and the Run that reports on it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, NoReturn

import numpy as np

from nnkit import samples
from nnkit.learner import Learner
from nnkit.model import M
from nnkit.problem import Problem
from nnkit.progress import progress
from nnkit.steps import Steps
from nnkit.stopping import BLOWN_UP, OVERFLOWING, Errors, HeldOut, Judge, Limits, State, StopReason, overflows
from nnkit.text import _, ngettext, number


@dataclass(frozen=True, eq=False, repr=False)
class Run(Generic[M]):
    """What happened in training, and the model that came of it."""

    model: M
    stop_reason: StopReason
    errors: np.ndarray  # one value an epoch
    steps: Steps[M]
    X: np.ndarray
    y: np.ndarray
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
        model, unit = self.model, self.model.output_unit
        if model.classes is not None:
            wrong = model.predict(self.X) != self.y
        elif unit.bounded and np.isin(self.y, (unit.off, 1)).all():  # yes-or-no targets, used as they stand
            wrong = (model.output(self.X) >= unit.middle) != (self.y == 1).reshape(len(self.y), -1)
        else:
            return None
        return int(wrong.reshape(len(self.y), -1).any(axis=1).sum())

    def __getattr__(self, name: str) -> NoReturn:
        if name in ("predict", "output", "weights", "bias"):
            raise AttributeError(
                _("That belongs to the trained model. Write run.model.{name}.").format(name=name)
            )
        raise AttributeError(name, name=name, obj=self)

    def __repr__(self) -> str:
        epochs = ngettext("{count:,} epoch", "{count:,} epochs", self.epochs).format(count=self.epochs)
        if self.stop_reason == StopReason.DIVERGED:
            if self.alpha is None:
                return _("Diverged: the numbers blew up. Try scaled inputs.")
            message = _("Diverged: the numbers blew up at α = {alpha}. Try a smaller α, or scaled inputs.")
            return message.format(alpha=number(self.alpha))
        if self.validation_errors is not None:
            message = _(
                "Stopped after {epochs}, and kept epoch {best:,}, with the lowest held-out error: {error}."
            )
            return message.format(
                epochs=epochs, best=self.best_epoch, error=number(self.validation_errors.min())
            )
        error = self.errors[-1]
        result = f"d = {number(error, 6 if number(error) == number(self.epsilon or 0) else 3)}"
        if self.mistakes is not None:
            message = _("{error}, {right:,} of {count:,} samples right")
            result = message.format(error=result, right=len(self.y) - self.mistakes, count=len(self.y))
        return self._story().format(epochs=epochs, result=result)

    def _story(self) -> str:
        if self.stop_reason == StopReason.CONVERGED:
            return _("Converged after {epochs}: {result}.")
        if self.stop_reason == StopReason.CYCLE:
            return _("Cycle after {epochs}: {result}. The weights repeat; see separability.certify.")
        if self.stop_reason == StopReason.STALLED:
            if len(self.model.sizes) > 2:
                return _("Stalled after {epochs}: {result}. Try another seed, or more hidden units.")
            return _("Stalled after {epochs}: {result}. Try a looser ε or another α.")
        if self.epsilon is None:
            return _("Stopped after {epochs}, as asked: {result}.")
        if self.model.output_unit.discrete:
            return _("Cut off after {epochs}: {result}. Try more epochs, or separability.certify.")
        if self.alpha is None:
            return _("Cut off after {epochs}: {result}. Try more epochs, another seed or a looser ε.")
        if self.errors[-1] > 10 * self.errors[0]:
            return _("Cut off after {epochs}: {result}. The error is growing: try a smaller α.")
        return _("Cut off after {epochs}: {result}. Try more epochs, another α or a looser ε.")


def judge_for(learner: Learner, limits: Limits) -> Judge:
    if learner.fingerprint is not None:
        return Judge(
            limits, learner.frozen_error, np.inf, True, None if learner.shuffle else learner.fingerprint
        )
    untrained = learner.frozen_error(learner.start) + learner.measure(learner.targets) + 1
    return Judge(limits, learner.frozen_error, BLOWN_UP * untrained, False, None)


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
