"""Two shortcuts for a layer of step units: passing over samples that are right, and noticing a cycle."""

from collections.abc import Callable

import numpy as np

from nnkit.learner import Rows
from nnkit.stopping import State

Array = np.ndarray
# (W, b, the first row to consider) -> the row to learn from, or len(X); and whether it is surely wrong
NextRow = Callable[[Array, Array, int], tuple[int, bool]]

_FEW = 16  # rows, which Python goes through sooner than NumPy can start on them
_MANY = 2048  # rows, beyond which too many are worked out in vain, past the mistake


def every_row(_W: Array, _b: Array, start: int) -> tuple[int, bool]:
    return start, False


class StepUnits:
    def __init__(self, inputs: Array, targets: Array, start: State, alpha: float) -> None:
        largest = np.sqrt(
            np.einsum("ij,ij->j", inputs, inputs)
        )  # at least each column's largest, and quicker
        self._reach = np.append(np.where(largest > 0, largest, 1), 1)[
            :, None
        ]  # for each row of W, then for b
        self._start, self._alpha = np.concatenate(start, axis=None), alpha
        self._signs = targets - 0.5
        self._largest = float(self._reach.max())
        self.flawless: State | None = None  # a state known to make no mistake, which no epoch can change

    def fingerprint(self, state: State) -> bytes:
        """The way from the start, counted in updates and rounded, since w + 0.1 − 0.1 need not be w again."""
        moved = (np.concatenate(state, axis=None) - self._start).reshape(len(self._reach), -1)
        return (np.rint(moved / self._reach * (1e12 / self._alpha)) + 0.0).tobytes()

    def mistake_finder(self, X: Array, rows: Rows, state: State) -> NextRow:
        """Finds the next row that may be wrong, with matrix products over growing blocks of rows.

        A block's sums round differently from one row's. So a row is passed over only if it is right by more
        than rounding could explain, and the run is the very one that a plain loop gives.
        """
        if len(X) <= 8:
            return every_row
        signs, block, alone = self._signs[rows], _FEW, len(state[1]) == 1
        heaviest = float(abs(np.concatenate(state, axis=None)).max()) + 2 * self._alpha * self._largest * len(
            X
        )
        rounding = 2**-50 * len(self._reach) ** 2 * self._largest * heaviest
        least, sign_of = np.array(rounding), signs.item

        def next_mistake(W: Array, b: Array, start: int) -> tuple[int, bool]:
            nonlocal block
            row, size, bias = start, block, b.item() if alone else b
            if alone and block < 3 * _FEW:
                for v in X[row : row + _FEW].dot(W).ravel().tolist():
                    if not (margin := (v + bias) * sign_of(row)) > rounding:
                        return row, margin < -rounding
                    row += 1
            while row < len(X):
                margins = X[row : row + size].dot(W)
                margins += bias
                margins *= signs[row : row + size]
                if not (safe := margins > least).item(first := int(safe.argmin())):
                    row += first // len(b)
                    block = min((block + row - start) // 3 + _FEW, _MANY)  # follows the gaps between mistakes
                    return row, False
                row, size = row + size, min(2 * size, _MANY)
            return len(X), False

        return next_mistake
