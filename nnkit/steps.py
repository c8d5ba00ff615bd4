"""Every single update of a run, replayed on demand rather than stored."""

import math
import operator
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Generic, overload

import numpy as np

from nnkit import samples
from nnkit.learner import Learner
from nnkit.model import M
from nnkit.stopping import State
from nnkit.text import _, ngettext, number, vector

BOOKMARK_EVERY = 32  # epochs: the longest replay that a look at an earlier step can cost


@dataclass(frozen=True, eq=False, repr=False)
class Step(Generic[M]):
    """One sample, or one batch, shown to the model, and what the model made of it."""

    epoch: int  # counted from 1
    sample: Any  # the row of X; for a batch an array of rows, and then x, target and output are tables
    x: np.ndarray  # as the units saw it: scaled, if the model scales
    target: np.ndarray
    output: np.ndarray  # before the update
    error: float  # this sample's part of the epoch's error
    before: M
    after: M

    def __repr__(self) -> str:
        if self.x.ndim == 2:
            message = _("Epoch {epoch}, a batch of {count} rows: error {error}")
            return message.format(epoch=self.epoch, count=len(self.x), error=number(self.error))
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
        self._each_epoch = math.ceil(len(learner.inputs) / learner.batch_size)
        self._batches: list[np.ndarray] = []
        self._trail: list[tuple[State, float]] = []  # the state at the start, then after each step so far

    def __len__(self) -> int:
        return self._epochs * self._each_epoch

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
        epoch, position = divmod(int(index) % len(self), self._each_epoch)
        with np.errstate(all="ignore"):
            self._replay(epoch, position)
        (before, _earlier), (after, error) = self._trail[position : position + 2]
        rows = self._batches[position]
        parts = [
            rows,
            learner.inputs[rows],
            learner.targets[rows],
            learner.output(before, learner.inputs[rows]),
        ]
        if learner.batch_size == 1:
            parts = [rows.item(), *(part[0] for part in parts[1:])]
        sample, x, target, output = parts
        return Step(epoch + 1, sample, x, target, output, error, learner.model(before), learner.model(after))

    def _replay(self, epoch: int, position: int) -> None:
        learner = self._learner
        if epoch != self._epoch:
            state, rng = self._start_of(epoch)
            order = samples.frozen(np.arange(len(learner.inputs))[learner.order(rng)])
            self._batches = [
                order[at : at + learner.batch_size] for at in range(0, len(order), learner.batch_size)
            ]
            self._epoch, self._trail = epoch, [(state, 0.0)]
        for rows in self._batches[len(self._trail) - 1 : position + 1]:
            self._trail.append(learner.sweep(self._trail[-1][0], rows))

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
