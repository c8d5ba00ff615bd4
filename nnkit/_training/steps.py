"""Every single update of a run. It is replayed on demand, unless a student's own rule made it."""

import math
import operator
from collections import deque
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, NamedTuple, overload

import numpy as np

from nnkit._input import own_rule, samples
from nnkit._models.model import Array, M, State
from nnkit._text import _, ngettext, number, vector
from nnkit._training.learner import Learner, Rows, numbers_in

BOOKMARK_EVERY = 32  # epochs: the longest replay that a look at an earlier step can cost
STORED_BYTES = 100_000_000  # about as much as the updates that a run holds may take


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
        x, error = vector(self.x), number(self.error)
        return message.format(
            epoch=self.epoch, row=self.sample, x=x, target=target, output=output, error=error
        )


class _Update(NamedTuple):
    rows: Array
    before: State
    after: State
    outputs: Array
    error: float


def _room(learner: Learner) -> int:
    """How many updates may be held."""
    return max(2, STORED_BYTES // (1000 + numbers_in(learner.start).nbytes))


def _one_by_one(learner: Learner, state: State, rows: Array, epochs_done: int) -> Iterator[_Update]:
    for first in range(0, len(rows), learner.batch_size):
        batch = rows[first : first + learner.batch_size]
        yield (update := _Update(batch, state, *learner.sweep(state, batch, epochs_done)))
        state = update.after


class Diary:
    """Stores the updates of a student's rule, which may be random: of a long run, the first and the last."""

    def __init__(self, learner: Learner) -> None:
        self._learner, self._places = learner, count()
        self._half = _room(learner) // 2
        self.updates: dict[int, _Update] = {}

    def sweep(self, state: State, rows: Rows, epochs_done: int) -> tuple[State, Array, float]:
        learner = self._learner
        outputs: list[Array] = []
        for update in _one_by_one(
            learner, state, samples.frozen(np.arange(len(learner.data[0]))[rows]), epochs_done
        ):
            self.updates[place := next(self._places)] = update
            if place >= 2 * self._half:
                del self.updates[place - self._half]
            outputs.extend(update.outputs)
        return update.after, np.array(outputs), learner.measure(learner.data[-1][rows] - outputs)


class Steps(Sequence[Step[M]]):
    """A read-only list of Steps. It replays one epoch at a time, and keeps bookmarks to get to the others."""

    def __init__(self, learner: Learner[M], epochs: int, stored: dict[int, _Update]) -> None:
        self._learner, self._epochs, self._stored = learner, epochs, stored
        self._each_epoch = math.ceil(len(learner.data[0]) / learner.batch_size)
        self._bookmarks: dict[int, tuple[State, np.random.Generator | None]] = {}
        self._epoch, self._is_repeatable = -1, not stored
        self._trail: deque[_Update] = deque()  # the latest of the `_made` updates of that epoch
        self._made = 0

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
            message = _("There is no step {index}: the run has {steps}.")
            raise IndexError(message.format(index=index, steps=self))
        learner, index = self._learner, int(index) % len(self)
        with np.errstate(all="ignore"):
            rows, before, after, outputs, error = self._stored.get(index) or self._checked_replay(index)
        tables = [
            table.reshape(len(rows), -1) for table in (learner.data[0][rows], learner.data[-1][rows], outputs)
        ]
        sample, (x, target, output) = (
            (rows, tables) if learner.batch_size > 1 else (rows.item(), [t[0] for t in tables])
        )
        models = learner.model_at(before), learner.model_at(after)
        return Step(index // self._each_epoch + 1, sample, x, target, output, error, *models)

    def _checked_replay(self, index: int) -> _Update:
        """A student's rule is replayed only if it leads to the same end again."""
        if not self._is_repeatable:
            again, stored = self._replay(last := max(self._stored)), self._stored[last]
            if not np.array_equal(numbers_in(again.after), numbers_in(stored.after), equal_nan=True):
                own_rule.cannot_replay()
            self._is_repeatable = True
        return self._replay(index)

    def _replay(self, index: int) -> _Update:
        learner, (epoch, position) = self._learner, divmod(index, self._each_epoch)
        if epoch != self._epoch or position < self._made - len(self._trail):
            self._start, shuffler = self._start_of(epoch)
            self._order = samples.frozen(np.arange(len(learner.data[0]))[learner.order(shuffler)])
            self._epoch, self._made, self._trail = epoch, 0, deque(maxlen=_room(learner))
        due = self._order[self._made * learner.batch_size : (position + 1) * learner.batch_size]
        for update in _one_by_one(learner, self._trail[-1].after if self._trail else self._start, due, epoch):
            self._trail.append(update)
            self._made += 1
        return self._trail[position - self._made]

    def _start_of(self, epoch: int) -> tuple[State, np.random.Generator | None]:
        learner = self._learner
        self._bookmarks.setdefault(0, (learner.start, learner.shuffler()))
        known = next(earlier for earlier in range(epoch, -1, -1) if earlier in self._bookmarks)
        state, shuffler = deepcopy(self._bookmarks[known])
        for reached in range(known + 1, epoch + 1):
            state = learner.sweep(state, learner.order(shuffler), reached - 1)[0]
            if reached % BOOKMARK_EVERY == 0 or reached == epoch:
                self._bookmarks[reached] = deepcopy((state, shuffler))
        if known < epoch and known % BOOKMARK_EVERY:
            del self._bookmarks[known]  # it only served a reader who was walking forwards
        return state, shuffler
