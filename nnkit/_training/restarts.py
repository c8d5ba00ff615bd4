"""Many runs that differ only in their seed, side by side along a leading array axis."""

from collections.abc import Callable, Sequence
from operator import itemgetter

import numpy as np

from nnkit._models.model import M, State
from nnkit._text import _
from nnkit._training.learner import Learner, squared
from nnkit._training.progress import progress
from nnkit._training.run import Run, finished
from nnkit._training.stopping import OVERFLOWING, Judge, StopReason, StopRule

VALUES_AT_ONCE = 2**21  # seeds are taken in groups whose arrays have about this many numbers


def run_together(learners: Sequence[Learner[M]], stop: StopRule) -> list[Run[M]]:
    """The Runs that `run_epochs` would give. Each part of a state must be a list of tables."""
    first = learners[0]
    sizes = [table.size + first.batch_size * table.shape[-1] for part in first.start for table in part]
    group = max(1, VALUES_AT_ONCE // (sum(sizes) + sum(table.size for table in first.data)))
    with np.errstate(all="ignore"):
        return [
            run for at in range(0, len(learners), group) for run in _group(learners[at : at + group], stop)
        ]


def _each_table(function: Callable, *states: State) -> State:
    return tuple(list(map(function, *parts)) for parts in zip(*states, strict=True))


def _group(learners: Sequence[Learner[M]], stop: StopRule) -> list[Run[M]]:
    first, runs = learners[0], {}
    judges = [Judge(learner, stop) for learner in learners]
    shufflers = [learner.shuffler() for learner in learners]
    state = _each_table(lambda *tables: np.stack(tables), *(learner.start for learner in learners))
    running, ceilings = np.arange(len(learners)), np.array([judge.ceiling for judge in judges])
    history = np.zeros((64, len(learners)))  # epochs x seeds
    for done in progress(range(stop.max_epochs), _("Training"), first.cost * (1 + len(learners) / 50)):
        rows = np.array([first.order(shufflers[i]) for i in running]) if first.shuffle else slice(None)
        after, _outputs, errors = first.sweep(state, rows, done)
        if done == len(history):
            history = np.concatenate([history, np.zeros_like(history)])
        history[done, running] = errors
        sound = errors + sum(squared(table) for part in after for table in part) < OVERFLOWING
        stays = np.ones(len(running), dtype=bool)
        for at in np.flatnonzero(
            ~sound | stop.might_stop(errors, history[done - 1, running], done + 1, ceilings)
        ):
            seed, old, new = (
                running[at],
                _each_table(itemgetter(at), state),
                _each_table(itemgetter(at), after),
            )
            kept = history[: done + sound[at], seed]
            if reason := judges[seed].verdict(old, new, kept) if sound[at] else StopReason.DIVERGED:
                runs[seed], stays[at] = finished(judges[seed], new if sound[at] else old, reason, kept), False
        if not stays.any():
            break
        state = after if stays.all() else _each_table(itemgetter(stays), after)
        running, ceilings = running[stays], ceilings[stays]
    return [runs[seed] for seed in range(len(learners))]
