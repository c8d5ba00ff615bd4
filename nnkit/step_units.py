"""Two shortcuts for a layer of step units: passing over samples that are right, and noticing a cycle."""

from collections.abc import Callable

import numpy as np

from nnkit.stopping import State

NextRow = Callable[
    [np.ndarray, np.ndarray, int], int
]  # (W, b, first row to consider) -> the row to learn from


def every_row(_W: np.ndarray, _b: np.ndarray, start: int) -> int:
    return start


class StepUnits:
    def __init__(self, inputs: np.ndarray, start: State, alpha: float) -> None:
        largest = np.sqrt(
            np.einsum("ij,ij->j", inputs, inputs)
        )  # at least each column's largest, and quicker
        self._reach = np.append(np.where(largest > 0, largest, 1), 1)[
            :, None
        ]  # for each row of W, then for b
        self._start, self._alpha = np.concatenate(start, axis=None), alpha

    def fingerprint(self, state: State) -> bytes:
        """The way from the start, counted in updates and rounded, since w + 0.1 − 0.1 need not be w again."""
        moved = (np.concatenate(state, axis=None) - self._start).reshape(len(self._reach), -1)
        return (np.rint(moved / self._reach * (1e12 / self._alpha)) + 0.0).tobytes()

    def mistake_finder(self, X: np.ndarray, Y: np.ndarray, state: State) -> NextRow:
        """Finds the next row that may be wrong, or len(X), with matrix products over growing blocks of rows.

        A block's sums round differently from one row's. So a row is passed over only if it is right by more
        than rounding could explain, and the run is the very one that a plain loop gives.
        """
        if len(X) <= 8:
            return every_row
        signs, block, largest = Y - 0.5, 32, self._reach.max()
        heaviest = max(np.abs(array).max() for array in state) + 2 * self._alpha * largest * len(X)
        rounding = np.array(2**-50 * len(self._reach) ** 2 * largest * heaviest)

        def next_mistake(W: np.ndarray, b: np.ndarray, start: int) -> int:
            nonlocal block
            row, size = start, block
            while row < len(X):
                safe = (X[row : row + size].dot(W) + b) * signs[row : row + size] > rounding
                first = int(safe.argmin())
                if not safe.item(first):
                    row += first // len(b)
                    block = (block + row - start) // 2 + 16  # follows the distance between mistakes
                    return row
                row, size = row + size, 2 * size
            return len(X)

        return next_mistake
