"""Boolean functions as data: the corners of a cube, and a 0 or 1 for each."""

import numpy as np

from nnkit._input import options

MOST_INPUTS = 20


def corners(n: int) -> np.ndarray:
    """All 2ⁿ rows of n zeros and ones, in counting order: (0, 0), (0, 1), (1, 0), (1, 1)."""
    n = options.whole("n", n, least=0, most=MOST_INPUTS)
    return np.arange(2**n)[:, None] >> np.arange(n)[::-1] & 1


def truth_table(number: int) -> np.ndarray:
    """The outputs of function `number` on `corners(2)`: the binary digits of number − 1. XOR is f7."""
    return corners(4)[options.whole("number", number, least=1, most=16) - 1]
