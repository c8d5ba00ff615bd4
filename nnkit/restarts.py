"""Many runs that differ only in their seed, side by side along a leading array axis."""

from collections.abc import Sequence

import numpy as np

from nnkit.learner import Learner
from nnkit.model import M
from nnkit.problem import Problem
from nnkit.progress import progress
from nnkit.run import Run, judge_for, report
from nnkit.stopping import OVERFLOWING, Limits, State, StopReason, worth_a_look
from nnkit.text import _

VALUES_AT_ONCE = 2**21  # seeds are taken in groups whose arrays have about this many numbers


def run_together(learners: Sequence[Learner[M]], problem: Problem, limits: Limits) -> list[Run[M]]:
    """The Runs that `run_epochs` would give. The learners' `sweep` must carry a leading axis along."""
    first = learners[0]
    each = sum(array.size + first.batch_size * array.shape[-1] for array in first.start) + first.inputs.size
    group = max(1, VALUES_AT_ONCE // each)
    with np.errstate(all="ignore"):
        return [
            run
            for at in range(0, len(learners), group)
            for run in _group(learners[at : at + group], problem, limits)
        ]


def _group(learners: Sequence[Learner[M]], problem: Problem, limits: Limits) -> list[Run[M]]:
    first, runs = learners[0], {}
    judges, shufflers = (
        [judge_for(learner, limits) for learner in learners],
        [learner.shuffler() for learner in learners],
    )
    state: State = tuple(map(np.stack, zip(*(learner.start for learner in learners), strict=True)))
    running = np.arange(len(learners))
    ceilings = np.array([judge.ceiling for judge in judges])
    history = np.zeros((64, len(learners)))  # epochs x seeds
    effort = first.effort * (1 + len(learners) / 50)
    for epoch in progress(range(limits.max_epochs), _("Training"), effort=effort):
        rows = np.array([first.order(shufflers[i]) for i in running]) if first.shuffle else slice(None)
        after, errors = first.sweep(state, rows)
        if epoch == len(history):
            history = np.concatenate([history, np.zeros_like(history)])
        history[epoch, running] = errors
        sound = np.less(errors + sum(np.einsum("sij,sij->s", array, array) for array in after), OVERFLOWING)
        stays = np.ones(len(running), dtype=bool)
        for at in np.flatnonzero(
            ~sound | worth_a_look(errors, history[epoch - 1, running], epoch + 1, ceilings, limits)
        ):
            seed, old, new = running[at], *(tuple(array[at] for array in part) for part in (state, after))
            kept = history[: epoch + sound[at], seed]
            if reason := judges[seed].verdict(old, new, kept) if sound[at] else StopReason.DIVERGED:
                runs[seed] = report(learners[seed], problem, limits, new if sound[at] else old, reason, kept)
                stays[at] = False
        if not stays.all():
            if not stays.any():
                break
            running, ceilings = running[stays], ceilings[stays]
            after = tuple(array[stays] for array in after)
        state = after
    return [runs[seed] for seed in range(len(learners))]
