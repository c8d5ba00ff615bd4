"""The loop over epochs, and the Run that reports on it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NoReturn

import numpy as np

from nnkit import samples
from nnkit.learner import Learner
from nnkit.model import M
from nnkit.problem import Problem
from nnkit.steps import Steps
from nnkit.stopping import Judge, Limits, StopReason, overflows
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
    alpha: float
    epsilon: float | None

    @property
    def epochs(self) -> int:
        return len(self.errors)

    @cached_property
    def mistakes(self) -> int | None:
        """How many training samples the finished model gets wrong; None if it fits numbers."""
        if self.model.classes is None and not self.model.output_unit.discrete:
            return None
        return int((self.model.predict(self.X) != self.y).reshape(len(self.y), -1).any(axis=1).sum())

    def __getattr__(self, name: str) -> NoReturn:
        if name in ("predict", "output", "weights", "bias"):
            raise AttributeError(
                _("That belongs to the trained model. Write run.model.{name}.").format(name=name)
            )
        raise AttributeError(name, name=name, obj=self)

    def __repr__(self) -> str:
        epochs = ngettext("{count:,} epoch", "{count:,} epochs", self.epochs).format(count=self.epochs)
        if self.stop_reason == StopReason.DIVERGED:
            message = _("Diverged: the numbers blew up at α = {alpha}. Try a smaller α, or scaled inputs.")
            return message.format(alpha=number(self.alpha))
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
            return _("Stalled after {epochs}: {result}. Try a looser ε or another α.")
        if self.epsilon is None:
            return _("Stopped after {epochs}, as asked: {result}.")
        if self.model.output_unit.discrete:
            return _("Cut off after {epochs}: {result}. Try more epochs, or separability.certify.")
        if self.errors[-1] > 10 * self.errors[0]:
            return _("Cut off after {epochs}: {result}. The error is growing: try a smaller α.")
        return _("Cut off after {epochs}: {result}. Try more epochs, another α or a looser ε.")


def run_epochs(learner: Learner[M], problem: Problem, limits: Limits) -> Run[M]:
    """Sweep through the samples again and again, until there is a reason to stop."""
    state, shuffler = learner.start, learner.shuffler()
    errors: list[float] = []
    reason = None
    with np.errstate(all="ignore"):  # overflow is reported once, as "diverged"
        discrete = learner.fingerprint is not None
        judge = Judge(
            limits,
            learner.frozen_error,
            untrained_error=np.inf
            if discrete
            else learner.frozen_error(state) + learner.measure(learner.targets) + 1,
            discrete=discrete,
            fingerprint=None if learner.shuffle else learner.fingerprint,
        )
        while reason is None:
            after, error = learner.sweep(state, learner.order(shuffler))
            if overflows(after, error):
                reason = StopReason.DIVERGED  # this epoch is not kept
            else:
                errors.append(error)
                reason, state = judge.verdict(state, after, errors), after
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
