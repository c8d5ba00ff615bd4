"""Two array operations in their quickest form for tiny networks, where the call is all the cost."""

from functools import lru_cache

import numpy as np


def dot(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """A @ B."""
    return A.dot(B) if A.ndim == B.ndim == 2 else A @ B


def sum_of_rows(A: np.ndarray) -> np.ndarray:
    """A.sum(axis=-2, keepdims=True)."""
    ones = _ones(A.shape[-2])
    return ones.dot(A) if A.ndim == 2 else ones @ A


@lru_cache(4)
def _ones(count: int) -> np.ndarray:
    return np.ones((1, count))
