"""Two shortcuts for a perceptron of step units: passing over samples that are right, and noticing a cycle."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from nnkit._input.own_rule import Rule
from nnkit._models.model import Array, State
from nnkit._training.learner import Learner
from nnkit.activations import Activation

_FEW = 16  # rows, which Python goes through sooner than NumPy can start on them
_MANY = 4096  # rows, beyond which too many are worked out in vain, past the mistake


def with_shortcuts(learner: Learner, unit: Activation, rule: Rule) -> Learner:
    inputs, epoch = learner.data[0], learner.epoch
    with np.errstate(all="ignore"):
        squares = np.einsum("ij,ij->j", inputs, inputs)
        # How far updates with α = 1 move each row of W, and then b: within a few powers of ten.
        reach = np.append(np.where(squares > 0, np.sqrt(squares), 1), 1)[:, None]
        if (
            len(inputs) > 8 and not learner.has_own_rule
        ):  # a student's rule may change weights that were right
            epoch = partial(epoch_of_mistakes, unit=unit, rule=rule, longest=float(1 + squares.sum()) ** 0.5)
    return replace(
        learner,
        epoch=epoch,
        fingerprint=partial(_fingerprint, np.vstack(learner.start), reach, learner.alpha),
    )


def _fingerprint(start: Array, reach: Array, alpha: Any, state: State) -> bytes:
    """The way from the start, counted in updates and rounded, since w + 0.1 − 0.1 need not be w again."""
    moved = np.concatenate(state, axis=None).reshape(start.shape) - start
    return (np.rint(moved / reach * (1e12 / alpha)) + 0.0).tobytes()


def epoch_of_mistakes(
    state: State, X: Array, Y: Array, alpha: float, unit: Activation, rule: Rule, longest: float
) -> tuple[State, Array]:
    """What `perceptron.epoch` gives, visiting only rows that may be wrong. No row is longer than `longest`.

    Those rows are found by matrix products over growing blocks. A block's sums round differently from one
    row's, so a row is passed over only if it is right by more than rounding could explain.
    """
    (W, b), outputs, signs = state, Y.copy(), Y - 0.5
    # As in the convergence proof, k mistakes add at most √k updates to the length of the weights.
    heaviest = float(np.vdot(W, W) + b.dot(b)) ** 0.5 + 2 * float(alpha) * longest * len(X) ** 0.5
    rounding = 2**-50 * (len(W) + 1) * longest * heaviest
    least, block, units, count = np.array(rounding), _FEW, len(b), len(X)
    opposite, sign_of = [np.ones(1), np.full(1, float(unit.off))], signs.item

    def next_doubtful(start: int) -> tuple[int, float]:
        """The row, or `count` if there is none; and by how much it is on the right side."""
        nonlocal block
        row, size = start, block
        if units == 1 and block < 3 * _FEW:
            bias = b.item()
            for v in X[row : row + _FEW].dot(W).ravel().tolist():
                if not (margin := (v + bias) * sign_of(row)) > rounding:
                    return row, margin
                row += 1
        bias_row = b.squeeze()
        while row < count:
            margins = X[row : row + size].dot(W)
            margins += bias_row
            margins *= signs[row : row + size]
            if not (margin := margins.item(first := int((margins > least).argmin()))) > rounding:
                row += first // units
                block = min((block + row - start) // 3 + _FEW, _MANY)  # follows the gaps between mistakes
                return row, margin
            row, size = row + size, min(2 * size, _MANY)
        return count, 0

    row, margin = next_doubtful(0)
    while row < count:
        x, y = X[row], Y[row]
        is_plainly_wrong = units == 1 and margin < -rounding
        outputs[row] = o = opposite[y.item() == 1] if is_plainly_wrong else unit.function(x @ W + b)
        W, b = rule(W, b, x, y, o, alpha)
        row, margin = next_doubtful(row + 1)
    return (W, b), outputs
