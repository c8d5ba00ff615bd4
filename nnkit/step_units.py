"""Two shortcuts for a layer of step units: passing over samples that are right, and noticing a cycle."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from nnkit.learner import Rows
from nnkit.stopping import State

Array = np.ndarray
# (W, b, the first row to consider) -> the row to learn from, or len(X); and whether it is surely wrong
NextRow = Callable[[Array, Array, int], tuple[int, bool]]

_FEW = 16  # rows, which Python goes through sooner than NumPy can start on them
_MANY = 4096  # rows, beyond which too many are worked out in vain, past the mistake


def every_row(_W: Array, _b: Array, start: int) -> tuple[int, bool]:
    return start, False


class StepUnits:
    def __init__(self, inputs: Array, targets: Array, start: State, alpha: float) -> None:
        self._inputs, self._signs, self._alpha = inputs, targets - 0.5, alpha
        self._start = np.concatenate(start, axis=None)
        self._longest = (1 + float(np.vdot(inputs, inputs))) ** 0.5  # a quick bound on any row's length
        self.flawless: State | None = None  # a state known to make no mistake, which no epoch can change

    @cached_property
    def _reach(self) -> Array:
        """How far updates with α = 1 move each row of W, and then b: within a few powers of ten."""
        lengths = np.sqrt(np.einsum("ij,ij->j", self._inputs, self._inputs))
        return np.append(np.where(lengths > 0, lengths, 1), 1)[:, None]

    def fingerprint(self, state: State) -> bytes:
        """The way from the start, counted in updates and rounded, since w + 0.1 − 0.1 need not be w again."""
        moved = (np.concatenate(state, axis=None) - self._start).reshape(len(self._reach), -1)
        return (np.rint(moved / self._reach * (1e12 / self._alpha)) + 0.0).tobytes()

    def _rounding(self, state: State, rows: int) -> float:
        """More than the order of adding up can change a net input, until so many rows have been learnt."""
        weights = np.concatenate(state, axis=None)
        # As in the convergence proof, k mistakes add at most √k updates to the length of the weights.
        heaviest = float(weights.dot(weights)) ** 0.5 + 2 * self._alpha * self._longest * rows**0.5
        return 2**-50 * (len(state[0]) + 1) * self._longest * heaviest

    def mistake_finder(self, X: Array, rows: Rows, state: State) -> NextRow:
        """Finds the next row that may be wrong, with matrix products over growing blocks of rows.

        A block's sums round differently from one row's. So a row is passed over only if it is right by more
        than rounding could explain, and the run is the very one that a plain loop gives.
        """
        if len(X) <= 8:
            return every_row
        signs, rounding, units = self._signs[rows], self._rounding(state, len(X)), len(state[1])
        least, sign_of, block, count, alone = np.array(rounding), signs.item, _FEW, len(X), units == 1

        def next_mistake(W: Array, b: Array, start: int) -> tuple[int, bool]:
            nonlocal block
            row, size = start, block
            if alone and block < 3 * _FEW:
                bias = b.item()
                for v in X[row : row + _FEW].dot(W).ravel().tolist():
                    if not (margin := (v + bias) * sign_of(row)) > rounding:
                        return row, margin < -rounding
                    row += 1
            bias_row = b.squeeze()
            while row < count:
                margins = X[row : row + size].dot(W)
                margins += bias_row
                margins *= signs[row : row + size]
                if not (margin := margins.item(first := int((margins > least).argmin()))) > rounding:
                    row += first // units
                    block = min((block + row - start) // 3 + _FEW, _MANY)  # follows the gaps between mistakes
                    return row, alone and margin < -rounding
                row, size = row + size, min(2 * size, _MANY)
            return count, False

        return next_mistake
