"""Lecture 10: learning vector quantisation."""

import numpy as np
from matplotlib.axes import Axes

from nnkit import evaluation, lvq, plots
from nnkit._text import _
from nnkit.demos._engine.controls import slider
from nnkit.demos._engine.live import Demo, live


def bend_the_boundary() -> Demo:
    """LVQ on two interlocking moons, with a chosen number of prototypes for each."""
    rng = np.random.default_rng(0)
    angles, y = rng.uniform(0, np.pi, 600), np.arange(600) % 2
    arcs = np.column_stack([np.cos(angles), np.sin(angles)])
    X = np.where(y[:, None], [1, 0.5] - arcs, arcs) + rng.normal(0, 0.13, (600, 2))

    def draw(ax: Axes, first: int, second: int) -> str:
        run = lvq.train(X[:100], y[:100], prototypes=[first, second], max_epochs=20, scale=False)
        plots.prototypes(run.model, run.X, run.y, limits=((-1.5, 2.5), (-0.9, 1.4)), ax=ax)
        ax.set_aspect("equal")
        message = _("{training:.0%} of these 100 training samples are right, and {test:.0%} of 500 new ones.")
        scores = [evaluation.accuracy(run.model, X[part], y[part]) for part in (slice(100), slice(100, None))]
        return message.format(training=scores[0], test=scores[1])

    counts = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20]
    first = slider(_("Prototypes of class 0"), counts, width=400)
    second = slider(_("of class 1"), counts, width=340)
    return live(draw, size=(7.6, 4), ahead=True, first=first, second=second)
