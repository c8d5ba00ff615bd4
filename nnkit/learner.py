"""What a training method must supply, so that the loop, the stop rules and the replay are written once."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

import numpy as np

from nnkit.model import M
from nnkit.stopping import State

Rows = slice | np.ndarray


@dataclass(frozen=True, eq=False, kw_only=True)
class Learner(ABC, Generic[M]):
    """One method set to work on one problem. It holds nothing that changes, so any epoch can be run again."""

    inputs: np.ndarray
    targets: np.ndarray
    start: State
    alpha: float | None
    effort: float  # of one epoch, counted in updates of a tiny network
    batch_size: int = 1
    learnt: int | None = None  # how many of the state's arrays are weights, if the rest are counters
    measure: Callable[[np.ndarray], float]
    shuffle: bool
    seed: int
    # Only for units whose outputs jump: equal for two states that count as the same in a cycle.
    fingerprint: Callable[[State], bytes] | None = None

    @abstractmethod
    def sweep(self, state: State, rows: Rows) -> tuple[State, float]:
        """Learn from these rows in turn. Returns the new state and the error gathered on the way."""

    @abstractmethod
    def output(self, state: State, inputs: np.ndarray) -> np.ndarray:
        """The outputs for one row or for many."""

    @abstractmethod
    def model(self, state: State) -> M:
        """The state as a model that users can keep."""

    def frozen_error(self, state: State) -> float:
        return self.measure(self.targets - self.output(state, self.inputs))

    def shuffler(self) -> np.random.Generator | None:
        return np.random.default_rng([self.seed, 1]) if self.shuffle else None  # not the start's stream

    def order(self, shuffler: np.random.Generator | None) -> Rows:
        return slice(None) if shuffler is None else shuffler.permutation(len(self.inputs))
