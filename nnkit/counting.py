"""Counting the Boolean functions that one neuron can compute.

Inputs and outputs are written as ±1, and each corner gets a leading 1 for the bias. Permuting or negating the
n + 1 weights then turns one separable function into another, so it is enough to find those whose weights are
sorted, b ≥ w₁ ≥ … ≥ wₙ ≥ 0, and to add up the sizes of their families.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from nnkit import logic
from nnkit._input import options, samples
from nnkit._text import _, quoted
from nnkit._training.progress import progress

MOST_INPUTS = 8
_BATCH = 4096  # tables at a time


def count_separable(n: int) -> int:
    """How many of the 2^(2ⁿ) Boolean functions of n inputs are linearly separable. n = 8 takes a while."""
    tables, total = candidates(n), 0
    for batch in _batches(tables):
        total += sum(map(family_size, chow_vectors(batch[are_separable(batch)]).tolist()))
    return total


def signed_corners(n: int) -> np.ndarray:
    """`logic.corners(n)` with −1 for 0, after a column of ones for the bias."""
    return 2 * logic.corners(n + 1)[2**n :] - 1


def candidates(n: int) -> np.ndarray:
    """The truth tables, one a row, that sorted weights could possibly give.

    With sorted weights, a corner whose running sums are all at least another's has at least its net input.
    Mirror images −x count as corners too, always with the opposite answer.
    """
    n = _checked(n)
    sums = (2 * logic.corners(n + 1) - 1).cumsum(axis=1)  # row i and row −1−i are mirror images
    outranks = (sums[None, :] >= sums[:, None]).all(axis=2)  # [i, j]: if corner i fires, so does corner j
    # Sets of corners are the bits of an int. Each entry: those that fire with this one, and those it settles.
    effects = [(_bits(row), _bits(row | row[::-1])) for row in outranks]
    always = (sums >= 0).all(axis=1)  # these outrank their own mirror image
    found, stack, last = [], [(_bits(always), _bits(always | always[::-1]))], len(sums) - 1
    while stack:
        firing, settled = stack.pop()
        corner = (~settled & (settled + 1)).bit_length() - 1  # the first that is still open
        if corner > last:
            found.append((firing >> 2**n).to_bytes(math.ceil(2**n / 8), "little"))
        else:
            stack += [
                (firing | fire, settled | settle)
                for fire, settle in (effects[last - corner], effects[corner])
            ]
    packed = np.frombuffer(b"".join(found), dtype=np.uint8).reshape(len(found), -1)
    return np.unpackbits(packed, axis=1, count=2**n, bitorder="little")


def chow_vectors(tables: ArrayLike) -> np.ndarray:
    """For each truth table, the sum over the corners of output times corner, all as ±1."""
    Y, X = _signed(tables)
    return (Y @ X).astype(int)


def family_size(chow: ArrayLike) -> int:
    """How many different vectors come from reordering this one and changing its signs."""
    sizes = [abs(entry) for entry in np.ravel(chow).tolist()]
    orders = math.factorial(len(sizes))
    for repeats in Counter(sizes).values():
        orders //= math.factorial(repeats)
    return orders * 2 ** (len(sizes) - sizes.count(0))


def are_separable(tables: ArrayLike) -> np.ndarray:
    """For each truth table of 0s and 1s, whether one neuron computes it."""
    Y, X = _signed(tables)
    return np.concatenate([converges(batch, X) for batch in _batches(Y)])


def converges(Y: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Run one perceptron for each row of Y, until it is right or its weights repeat."""
    verdicts, running = np.zeros(len(Y), dtype=bool), np.arange(len(Y))
    W = remembered = Y @ X  # the Chow vector is a good first guess
    for step in itertools.count(1):
        rows, margins = np.arange(len(W)), (W @ X.T) * Y
        worst = margins.argmin(axis=1)
        right = margins[rows, worst] > 0
        W = W + Y[rows, worst, None] * X[worst]  # the perceptron rule, on the worst corner
        done = right | (remembered == W).all(axis=1)
        if done.any():
            verdicts[running[right]] = True
            running, Y = running[~done], Y[~done]
            W, remembered = W[~done], remembered[~done]
        if len(running) == 0:
            break
        if step.bit_count() == 1:  # 1, 2, 4, 8, ...: catches a cycle of any length
            remembered = W
    return verdicts


def cover_count(points: int, weights: int) -> int:
    """Cover's count of separable labellings of points in general position. `weights` counts the bias."""
    points, weights = options.whole("points", points, 1, most=10_000), options.whole("weights", weights, 1)
    return 2 * sum(math.comb(points - 1, k) for k in range(min(weights, points)))


def _checked(n: int) -> int:
    if isinstance(n, int | float | np.number) and n > MOST_INPUTS:
        message = _(
            "n is {n}, but the limit is {most}: the search grows so fast that n = 9 would not fit in memory."
        )
        raise ValueError(message.format(n=quoted(n), most=MOST_INPUTS))
    return options.whole("n", n, least=0, most=MOST_INPUTS)


def _signed(tables: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The tables and their corners as ±1, in float32: exact for small whole numbers, and quick."""
    rows = np.atleast_2d(samples.rectangular("tables", tables))
    if rows.shape[1] == 1:
        rows = rows.T  # a model's outputs come as a column
    n = rows.shape[1].bit_length() - 1
    if (
        rows.shape[1] != 2**n
        or n > MOST_INPUTS
        or not ((rows == 1) | (rows == (-1 if (rows == -1).any() else 0))).all()
    ):
        message = _("tables must hold only 0s and 1s, or only ±1, with 2ⁿ in each row and n up to {most}.")
        raise ValueError(message.format(most=MOST_INPUTS))
    return np.where(rows == 1, np.float32(1), np.float32(-1)), signed_corners(n).astype(np.float32)


def _bits(flags: np.ndarray) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _batches(rows: np.ndarray) -> Iterator[np.ndarray]:
    cost = _BATCH * rows.shape[1] ** 2 / 10_000  # longer tables also take more steps
    for start in progress(range(0, len(rows), _BATCH), _("Counting"), cost):
        yield rows[start : start + _BATCH]
