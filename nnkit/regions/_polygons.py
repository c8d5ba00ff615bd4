"""Checking a polygon, and cutting it into convex pieces."""

import re

import numpy as np
from numpy.typing import ArrayLike

from nnkit._input import samples
from nnkit._text import _, vector

MOST_CORNERS = 2000
ROUNDING = 1e-14  # times the largest coordinate: a distance that is no more than rounding error


def convex_pieces(vertices: ArrayLike, name: str = "vertices") -> list[np.ndarray]:
    """Convex polygons, each anticlockwise, that tile this one. They need not be the fewest possible."""
    import shapely  # slow to import, and only this function needs it

    points = samples.numbers(name, vertices)
    if points.ndim != 2 or points.shape[1] != 2 or not 3 <= len(points) <= MOST_CORNERS:
        message = _("{name} is not a polygon. Give a list of 3 to {most:,} corners, each a pair (x, y).")
        raise ValueError(message.format(name=name, most=MOST_CORNERS))
    # A power of two changes no digit, and keeps products of coordinates from overflowing.
    unit = 2.0 ** (np.frexp(np.abs(points).max())[1] - 1)
    corners = _without_straight_corners(points / unit)
    if len(corners) < 3:
        raise ValueError(
            _("{name} has no area: its sides lie on top of each other. Move a corner.").format(name=name)
        )
    outline = shapely.Polygon(corners)
    if not outline.is_valid:
        place = np.array(re.findall(r"\[(\S+) (\S+)\]", shapely.is_valid_reason(outline))[0], dtype=float)
        message = _(
            "{name} crosses or touches itself at {place}. "
            "Move a corner, or put them in order around the outline."
        )
        raise ValueError(message.format(name=name, place=vector(place * unit)))
    triangles = shapely.orient_polygons(shapely.constrained_delaunay_triangles(outline))
    pieces = _merged(shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3])
    kept = (_without_straight_corners(np.array(piece)) for piece in pieces)
    return [piece * unit for piece in kept if len(piece) >= 3]


Point = tuple[float, float]


def _bend(before: Point, corner: Point, after: Point) -> float:
    """How far the corner sticks out, if the outline turns left there; negative if it turns right."""
    into, out = complex(*corner) - complex(*before), complex(*after) - complex(*corner)
    return (into.conjugate() * out).imag / (max(abs(into), abs(out)) or 1)


def _without_straight_corners(points: np.ndarray) -> np.ndarray:
    """Drop repeated corners, and those on a line with their neighbours."""
    corners, index, kept_in_a_row = points.tolist(), 0, 0
    while kept_in_a_row < len(corners) >= 3:
        index %= len(corners)
        if (
            abs(_bend(corners[index - 1], corners[index], corners[(index + 1) % len(corners)]))
            <= ROUNDING / 4
        ):
            del corners[index]
            index, kept_in_a_row = index - 1, 0
        else:
            index, kept_in_a_row = index + 1, kept_in_a_row + 1
    return np.array(corners)


def _merged(triangles: np.ndarray) -> list[list[Point]]:
    """Rub out each seam in turn, unless that leaves a dent (Hertel and Mehlhorn)."""
    after: dict[tuple[Point, Point], Point] = {}  # for each edge of a piece, the corner that comes next
    before: dict[tuple[Point, Point], Point] = {}
    for triangle in triangles.tolist():
        for turn in range(3):
            a, b, c = (tuple(triangle[(turn + step) % 3]) for step in range(3))
            after[a, b] = before[a, b] = c

    def joints(a: Point, b: Point) -> list[tuple[Point, Point, Point]]:
        """The two corners that there would be without the seam from a to b."""
        return [(before[a, b], a, after[b, a]), (before[b, a], b, after[a, b])]

    # Those that leave the sharpest corners go first. A seam that halves a dent then stays, and one is enough.
    seams = [(a, b) for a, b in after if a < b and (b, a) in after]
    for a, b in sorted(seams, key=lambda seam: (-round(min(_bend(*j) for j in joints(*seam)), 9), seam)):
        corners = joints(a, b)
        if all(_bend(*corner) >= -ROUNDING / 4 for corner in corners):
            del after[a, b], after[b, a]
            for first, middle, last in corners:
                after[first, middle], before[middle, last] = last, first
    pieces = []
    for a, b in sorted(after):
        piece = []
        while (a, b) in after:
            piece.append(a)
            a, b = b, after.pop((a, b))
        if piece:
            pieces.append(piece)
    return pieces
