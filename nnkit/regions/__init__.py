"""Networks of step units that fire inside a given region of the plane."""

from collections.abc import Iterable
from operator import length_hint

import numpy as np
from numpy.typing import ArrayLike

from nnkit._input import samples
from nnkit._text import _
from nnkit.network import Network
from nnkit.regions._polygons import MOST_CORNERS, ROUNDING, convex_pieces

__all__ = ["convex_pieces", "from_half_planes", "from_polygons", "half_planes"]


def half_planes(corners: ArrayLike) -> np.ndarray:
    """A row (w₁, w₂, b) for each edge of a convex polygon."""
    corners = np.asarray(corners)
    dx, dy = (np.roll(corners, -1, axis=0) - corners).T
    w = np.column_stack([-dy, dx]) / np.hypot(dx, dy)[:, None]  # to the left, of length 1
    if (w * (corners[0] - corners)).sum() < 0:  # the corners run clockwise, so the inside is to the right
        w = -w
    b = -(w * corners).sum(axis=1)  # so that v = 0 on the edge
    return np.column_stack([w, b])


def from_half_planes(rows: ArrayLike) -> Network:
    """Fires where w·x + b ≥ 0 for every row (w₁, w₂, b). The region may be open."""
    table = np.atleast_2d(samples.numbers("rows", rows))
    if table.shape[1] != 3:
        raise ValueError(_("Give a list of half-planes, each as three numbers (w₁, w₂, b)."))
    return _wired([table])


def _wired(tables: list[np.ndarray]) -> Network:
    """The union of convex regions, each given by its half-planes."""
    sides = np.vstack(tables)
    counts = np.array([len(table) for table in tables])
    belongs = np.repeat(np.eye(len(tables)), counts, axis=0)  # sides x regions
    weights, biases = [sides[:, :2].T, belongs], [sides[:, 2], 0.5 - counts]  # AND: all of its sides
    if len(tables) > 1:
        weights, biases = [*weights, np.ones(len(tables))], [*biases, np.array([-0.5])]  # OR: any region
    return Network(weights, biases, "step")


def from_polygons(polygons: Iterable[ArrayLike]) -> Network:
    """Fires inside the polygons and on their edges: two layers for a convex one, otherwise three."""
    shapes = list(polygons) if np.iterable(polygons) else []
    if not shapes:
        raise ValueError(_("polygons has no polygon. Give a list of them, as in [[(0, 0), (1, 0), (0, 1)]]."))
    if samples.rectangular("polygons[0]", shapes[0]).ndim == 1:
        shapes = [shapes]  # type: ignore[list-item]  # one polygon, without the outer list
    if (corners := sum(map(length_hint, shapes))) > MOST_CORNERS:
        message = _("polygons has {count:,} corners in all; the limit is {most:,}. Give simpler outlines.")
        raise ValueError(message.format(count=corners, most=MOST_CORNERS))
    pieces = [
        piece for index, shape in enumerate(shapes) for piece in convex_pieces(shape, f"polygons[{index}]")
    ]
    # Each side is moved out by a hair, so that rounding cannot open a crack between two pieces.
    return _wired([half_planes(piece) + np.array([0, 0, ROUNDING * np.abs(piece).max()]) for piece in pieces])
