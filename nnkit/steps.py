"""Every single update of a run, replayed on demand rather than stored."""

import operator
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Generic, overload

import numpy as np

from nnkit.learner import Learner
from nnkit.model import M
from nnkit.stopping import State
from nnkit.text import _, ngettext, number, vector

BOOKMARK_EVERY = 32  # epochs: the longest replay that a look at an earlier step can cost


@dataclass(frozen=True, eq=False, repr=False)
class Step(Generic[M]):
    """One sample shown to the model, and what the model made of it."""

    epoch: int  # counted from 1
    sample: int  # the row of X
    x: np.ndarray  # as the units saw it: scaled, if the model scales
    target: np.ndarray
    output: np.ndarray  # before the update
    error: float  # this sample's part of the epoch's error
    before: M
    after: M

    def __repr__(self) -> str:
        target, output = (number(v[0]) if len(v) == 1 else vector(v) for v in (self.target, self.output))
        message = _("Epoch {epoch}, row {row}: x = {x}, target {target}, output {output}, error {error}")
        return message.format(
            epoch=self.epoch,
            row=self.sample,
            x=vector(self.x),
            target=target,
            output=output,
            error=number(self.error),
        )


class Steps(Sequence[Step[M]]):
    """A read-only list of Steps. It holds one epoch at a time, and bookmarks to get back to the others."""

    def __init__(self, learner: Learner[M], epochs: int) -> None:
        self._learner = learner
        self._epochs = epochs
        self._bookmarks: dict[int, tuple[State, np.random.Generator | None]] = {}
        self._epoch = -1
        self._rows: list[int] = []
        self._trail: list[tuple[State, float]] = []  # the state at the start, then after each step so far

    def __len__(self) -> int:
        return self._epochs * len(self._learner.inputs)

    def __repr__(self) -> str:
        return ngettext("{count:,} step", "{count:,} steps", len(self)).format(count=len(self))

    @overload
    def __getitem__(self, index: int) -> Step[M]: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step[M]]: ...
    def __getitem__(self, index: int | slice) -> Step[M] | list[Step[M]]:
        if isinstance(index, slice):
            return [self[position] for position in range(len(self))[index]]
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(
                _("There is no step {index}: the run has {steps}.").format(index=index, steps=self)
            )
        learner = self._learner
        epoch, position = divmod(int(index) % len(self), len(learner.inputs))
        with np.errstate(all="ignore"):
            self._replay(epoch, position)
        (before, _earlier), (after, error) = self._trail[position : position + 2]
        row, model = self._rows[position], learner.model(before)
        x, target = learner.inputs[row].copy(), learner.targets[row].copy()
        output = learner.output(before, x)
        return Step(epoch + 1, row, x, target, output, error, model, learner.model(after))

    def _replay(self, epoch: int, position: int) -> None:
        if epoch != self._epoch:
            state, rng = self._start_of(epoch)
            self._rows = np.arange(len(self._learner.inputs))[self._learner.order(rng)].tolist()
            self._epoch, self._trail = epoch, [(state, 0.0)]
        for row in self._rows[len(self._trail) - 1 : position + 1]:
            self._trail.append(self._learner.sweep(self._trail[-1][0], slice(row, row + 1)))

    def _start_of(self, epoch: int) -> tuple[State, np.random.Generator | None]:
        learner = self._learner
        self._bookmarks.setdefault(0, (learner.start, learner.shuffler()))
        known = next(earlier for earlier in range(epoch, -1, -1) if earlier in self._bookmarks)
        state, rng = deepcopy(self._bookmarks[known])
        for reached in range(known + 1, epoch + 1):
            state, _error = learner.sweep(state, learner.order(rng))
            if reached % BOOKMARK_EVERY == 0 or reached == epoch:
                self._bookmarks[reached] = deepcopy((state, rng))
        if known < epoch and known % BOOKMARK_EVERY:
            del self._bookmarks[known]  # it only served a reader who was walking forwards
        return state, rng
