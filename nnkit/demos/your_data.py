"""Lecture 12: a user's own features."""

import numpy as np
from matplotlib.axes import Axes

from nnkit._models.codebook import Codebook
from nnkit._text import _
from nnkit.datasets import Dataset
from nnkit.demos._engine.controls import choice
from nnkit.demos._engine.live import Demo, live
from nnkit.plots.codebooks import stars
from nnkit.plots.plane import frame, limits_around, mark
from nnkit.plots.strips import classes_of, most_telling, some_rows
from nnkit.plots.style import KEY, plain, shortened
from nnkit.scaling import Scaling


def pair_the_features(data: Dataset) -> Demo:
    """Any two features against each other, with the unlabelled rows."""
    (classes, numbers), rows = classes_of(data), some_rows(len(data.X))
    order, names = most_telling(data), [shortened(name, 30) for name in data.feature_names]
    menu = {f"{column + 1}. {name}": column for column, name in enumerate(names)}

    def draw(ax: Axes, across: int, up: int) -> str:
        X, unknown = data.X[rows][:, [across, up]], data.unknown[:200, [across, up]]
        frame(ax, limits_around(np.vstack([X, unknown])), [names[across], names[up]])
        ax.set_position((0.11, 0.15, 0.62, 0.82))
        mark(ax, X, data.y[rows], classes, size=9 if len(X) <= 60 else 6)
        stars(ax, unknown)
        entries = [plain(shortened(label, 18)) for label in classes] + [_("unknown")] * bool(len(unknown))
        legend = ax.legend(
            ax.lines[: len(entries)],
            entries,
            loc="center left",
            bbox_to_anchor=(1, 0.5),
            labelspacing=0.3,
            ncols=1 + len(entries) // 15,
        )
        legend.set_gid(KEY)
        message = _(
            "Judged by these two alone, {share:.0%} of the samples lie nearest to their own class's mean."
        )
        return message.format(share=_nearest_own_mean(data.X[:, [across, up]], numbers))

    return live(
        draw,
        size=(8.5, 3.9),
        ahead=True,
        across=choice(_("Across"), menu, order[0]),
        up=choice(_("Up"), menu, order[1 % len(order)]),
    )


def _nearest_own_mean(X: np.ndarray, numbers: np.ndarray) -> float:
    scaled = Scaling.of(X).apply(X)
    means = np.array([scaled[numbers == index].mean(axis=0) for index in range(numbers.max() + 1)])
    return float((Codebook(means).winners(scaled) == numbers).mean())
