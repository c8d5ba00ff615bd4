"""Cutting tables into batches of rows. Rows are the last axis but one, as seeds may stand in front."""

from collections.abc import Iterable

import numpy as np

from nnkit._models.model import Array


def batches(X: Array, Y: Array, size: int) -> Iterable[tuple[Array, Array]]:
    if size >= (rows := X.shape[-2]):
        return [(X, Y)]
    if size == 1 and X.ndim == 2:  # the commonest case, in half the time
        return zip(X[:, None], Y[:, None], strict=True)
    return ((X[..., at : at + size, :], Y[..., at : at + size, :]) for at in range(0, rows, size))


def joined(tables: list[Array]) -> Array:
    return tables[0] if len(tables) == 1 else np.concatenate(tables, axis=-2)
