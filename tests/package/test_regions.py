import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from matplotlib.path import Path

from nnkit import regions

SQUARE = [(0, 0), (2, 0), (2, 2), (0, 2)]
LAWN = [(0, 0), (4, 0), (4, 2), (2, 2), (2, 4), (0, 4)]
GRID = np.stack(np.meshgrid(np.arange(-1, 5.1, 0.25), np.arange(-1, 5.1, 0.25)), axis=2).reshape(-1, 2)


def cross(u, v):
    return u[..., 0] * v[..., 1] - u[..., 1] * v[..., 0]


def area(corners):
    moved = corners - corners[0]
    return cross(moved, np.roll(moved, -1, axis=0)).sum() / 2


def untangled(points):
    """A simple polygon through the points: reverse a stretch wherever two edges cross."""
    while True:
        a, b = points, np.roll(points, -1, axis=0)
        splits = cross((b - a)[:, None], a - a[:, None]) * cross((b - a)[:, None], b - a[:, None]) < 0
        crossings = np.argwhere(np.triu(splits & splits.T))
        if not len(crossings):
            return points
        i, j = crossings[0]
        points[i + 1 : j + 1] = points[i + 1 : j + 1][::-1].copy()


def distance_to_outline(points, corners):
    edges, offsets = np.roll(corners, -1, axis=0) - corners, points[:, None] - corners
    along = np.clip((offsets * edges).sum(axis=2) / (edges**2).sum(axis=1), 0, 1)
    return np.linalg.norm(offsets - along[..., None] * edges, axis=2).min(axis=1)


def check_against_matplotlib(corners, rng):
    model, pieces = regions.from_polygons([corners]), regions.convex_pieces(corners)
    assert sum(map(area, pieces)) == pytest.approx(abs(area(corners)))
    assert len(model.weights) == (2 if len(pieces) == 1 else 3)
    assert set(model.activations) == {"step"}
    starts, ends = np.vstack(pieces), np.vstack([np.roll(piece, -1, axis=0) for piece in pieces])
    shares = np.array([0, 0.25, 1 / 3, 0.5, *rng.random(6)])[:, None, None]
    on_sides = (starts + shares * (ends - starts)).reshape(-1, 2)  # the seams and the outline
    assert model.predict(on_sides).all()
    beyond = (starts + (1 + 2 * shares) * (ends - starts)).reshape(-1, 2)  # on their lines, past the ends
    low, size = corners.min(axis=0), np.ptp(corners, axis=0)
    points = np.vstack([on_sides, beyond, low + size * rng.uniform(-0.2, 1.2, (500, 2))])
    points = points[
        distance_to_outline(points, corners) > 1e-7 * size.max()
    ]  # matplotlib leaves the outline open
    assert (model.predict(points) == Path(corners).contains_points(points)).all()


@settings(max_examples=200)
@given(st.integers(0, 10**6), st.integers(3, 30), st.sampled_from([1e-6, 1, 1e6]), st.sampled_from([0, 1000]))
def test_random_simple_polygons(seed, count, size, offset):
    rng = np.random.default_rng(seed)
    check_against_matplotlib((untangled(rng.random((count, 2))) + offset) * size, rng)


@settings(max_examples=300)
@given(st.integers(0, 10**6), st.integers(3, 12))
def test_polygons_on_a_decimal_grid_where_many_corners_line_up(seed, count):
    rng = np.random.default_rng(seed)
    whole = untangled(np.column_stack(np.divmod(rng.choice(36, count, replace=False), 6)))
    # Exact in whole numbers: no corner may lie on an edge that is not its own.
    edges, offsets = np.roll(whole, -1, axis=0) - whole, whole[:, None] - whole
    along = (offsets * edges).sum(axis=2)
    assume(not ((cross(offsets, edges) == 0) & (along > 0) & (along < (edges**2).sum(axis=1))).any())
    check_against_matplotlib(whole * 0.1 + 0.3, rng)


@pytest.mark.parametrize(
    "square",
    [
        SQUARE,
        SQUARE[::-1],
        [*SQUARE, SQUARE[0]],
        [(1, 0), (2, 0), (2, 0), (2, 1), (2, 2), (0, 2), (0, 0)],
        np.array(SQUARE, dtype=np.uint8),
    ],
)
def test_any_way_of_writing_a_convex_polygon_gives_two_layers(square):
    for model in (regions.from_polygons([square]), regions.from_polygons(square)):
        assert model.sizes == (2, 4, 1)
        assert (model.predict(GRID) == ((GRID >= 0) & (GRID <= 2)).all(axis=1)).all()


def test_a_non_convex_polygon_gets_three_layers():
    assert regions.from_polygons([LAWN]).sizes == (2, 8, 2, 1)


def test_unions_of_polygons_apart_overlapping_or_sharing_an_edge():
    shapes = [np.array(SQUARE), np.array(SQUARE) + 1, np.array([(4, 0), (5, 0), (5, 1)])]
    each = [regions.from_polygons([shape]).predict(GRID) for shape in shapes]
    assert (regions.from_polygons(shapes).predict(GRID) == np.max(each, axis=0)).all()
    halves = [[(0.1, 0.2), (0.7, 0.2), (0.7, 1.3)], [(0.1, 0.2), (0.7, 1.3), (0.1, 1.3)]]
    assert regions.from_polygons(halves).predict(np.linspace((0.1, 0.2), (0.7, 1.3), 1001)).all()


def test_open_regions():
    x, y = GRID.T
    wedge, strip = [(0, 1, 0), (1, -1, 0)], [(-1, 0, 0), (1, 0, 0.5)]
    assert (regions.from_half_planes(wedge).predict(GRID) == ((y >= 0) & (x >= y))).all()
    assert regions.from_half_planes(wedge).predict([1e9, 1]) == 1
    assert (regions.from_half_planes(strip).predict(GRID) == ((x <= 0) & (x >= -0.5))).all()


@pytest.mark.parametrize(
    ("polygons", "words"),
    [
        (
            [SQUARE, [(0, 0), (2, 2), (2, 0), (0, 2)]],
            r"polygons\[1\] crosses or touches itself at \(1, 1\).*in order",
        ),
        (
            [[(np.cos(a), np.sin(a)) for a in np.arange(5) * 0.8 * np.pi]],
            "crosses",
        ),  # it turns left throughout
        ([[(0, 0), (4, 0), (4, 4), (2, 0), (0, 4)]], r"touches itself at \(2, 0\)"),
        ([[(0, 0), (0.1, 0.3), (0.3, 0.9)]], "no area"),
        ([[(0, 0)] * 3], "no area"),
        ([[(0, 0), (1, 1)]], "3 to 2,000 corners"),
        ([[(0, 0, 0), (1, 0, 0), (0, 1, 0)]], "each a pair"),
        ([[(0, 0), (1, np.nan), (0, 1)]], r"polygons\[0\] has a missing value.*row 1, column 1"),
        ([], "no polygon"),
        ([SQUARE] * 501, "2,004 corners in all"),
    ],
)
def test_mistakes(polygons, words):
    with pytest.raises(ValueError, match=words):
        regions.from_polygons(polygons)
