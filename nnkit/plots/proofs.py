"""Pictures of separability in the plane."""

import math
from collections.abc import Sequence

import numpy as np
import scipy  # loads scipy.spatial on first use
from matplotlib.axes import Axes

from nnkit import logic
from nnkit._input import options
from nnkit._text import _, subscript
from nnkit.plots.picture import NEW, Picture, drawing
from nnkit.plots.plane import AxisLimits, frame, limits_around, line, mark, star, two_features
from nnkit.plots.style import GREY, colour, key, styled
from nnkit.separability import certify
from nnkit.separability._certificates import Certificate, CommonPoint, Plane


def _hull(ax: Axes, X: np.ndarray, index: int) -> None:
    if len(X) > 2:
        # QJ nudges the points, so that those on one line have a hull too.
        X = X[
            scipy.spatial.ConvexHull((X - X[0]) / (np.ptp(X, axis=0) + 1e-300), qhull_options="QJ").vertices
        ]
    ax.fill(*X.T, facecolor=(colour(index), 0.16), edgecolor=colour(index), lw=2, zorder=1)


def _evidence(ax: Axes, proof: Plane | CommonPoint) -> None:
    if isinstance(proof, Plane):
        largest = max(map(abs, proof.weights))  # exact weights can be too long for a float
        line(ax, [float(w / largest) for w in proof.weights], float(proof.bias / largest), label=_("line"))
    else:
        star(ax, list(map(float, proof.point)))


@drawing()
def certificate(
    proof: Plane | CommonPoint,
    *,
    names: Sequence[str] | None = None,
    limits: AxisLimits | None = None,
    ax: Axes = NEW,
) -> None:
    """The two classes' convex hulls, with the line between them or the point that they share."""
    options.instance("proof", proof, Certificate, "separability.certify(X, y)")
    X = two_features(proof.X)
    frame(ax, limits or limits_around(X), names)
    _hull(ax, X[~proof.positive], 0)
    _hull(ax, X[proof.positive], 1)
    mark(ax, X, proof.classes[proof.positive.astype(int)], proof.classes)
    _evidence(ax, proof)
    key(ax)


def boolean_functions(numbers: Sequence[int] = range(1, 17)) -> Picture:
    """Functions of two inputs, by default all 16, each with its certificate."""
    X = logic.corners(2)
    with styled():
        rows = math.ceil(len(numbers) / 8)
        picture = Picture((9, 0.4 + 1.45 * rows))
        for place, number in enumerate(numbers, 1):
            ax = picture.add_subplot(rows, 8, place)
            y = logic.truth_table(number)
            frame(ax, limits_around(X), None)
            ax.set(xticks=[], yticks=[], xlabel="", ylabel="")
            ax.spines[:].set(visible=True, color=GREY)
            ax.set_title(f"f{subscript(number)}  {''.join(map(str, y))}")
            mark(ax, X, y, np.array([0, 1]), size=12)
            if y.min() < y.max():
                proof = certify(X, y)
                _evidence(ax, proof)
                if not proof.separable:
                    _hull(ax, X[y == 0], 0)
                    _hull(ax, X[y == 1], 1)
                    ax.title.set_fontweight("bold")
        entries = {line.get_label(): line for ax in picture.axes for line in ax.lines}
        picture.legend(entries.values(), map(str, entries), loc="outside upper center", ncols=4)
    return picture
