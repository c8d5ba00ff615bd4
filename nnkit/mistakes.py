"""Finding the next sample that step units get wrong, many rows at a time."""

import numpy as np

from nnkit.stopping import State


class MistakeSearch:
    """Looks ahead through one epoch with matrix products over growing blocks of rows.

    A block's sums round differently from one row's. So a row is passed over only if it is right by more
    than rounding could explain, and the run is the very one that a plain loop gives.
    """

    def __init__(
        self, X: np.ndarray, Y: np.ndarray, state: State, alpha: float, largest_input: float
    ) -> None:
        self._X, self._signs = X, np.where(Y == 1, 1.0, -1.0)
        self._block = 32
        terms, largest = X.shape[1] + 1, max(largest_input, 1)
        heaviest = max(np.abs(array).max() for array in state) + 2 * alpha * largest * len(X)
        self._rounding = np.array(2**-51 * terms * terms * largest * heaviest)

    def next(self, W: np.ndarray, b: np.ndarray, start: int) -> int:
        """The first row from `start` on that may be wrong; the number of rows if there is none."""
        row, size = start, self._block
        while row < len(self._X):
            margins = self._X[row : row + size].dot(W)
            margins += b
            margins *= self._signs[row : row + size]
            safe = margins > self._rounding
            first = int(safe.argmin())
            if not safe.item(first):
                row += first // len(b)
                self._block = (self._block + row - start) // 2 + 16  # follows the distance between mistakes
                return row
            row, size = row + size, 2 * size
        return len(self._X)
