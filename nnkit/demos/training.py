"""Lecture 08: training in practice."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from nnkit import backprop, plots
from nnkit._text import _, number, vector
from nnkit.demos._engine.controls import choice, log_steps, slider, steps
from nnkit.demos._engine.live import Demo, live
from nnkit.network import Network

VALLEY_X = np.linspace(0, 2, 8)
VALLEY_Y = 1.5 * VALLEY_X - 1


def descend_a_valley() -> Demo:
    """The path of a linear unit's weight and bias over its whole error surface."""

    train = partial(backprop.train, VALLEY_X, VALLEY_Y, start=Network([[-2.5]], [0.5], "linear"))

    def error(w: np.ndarray, b: np.ndarray) -> np.ndarray:
        return ((VALLEY_Y - w[..., None] * VALLEY_X - b[..., None]) ** 2).sum(axis=-1)

    def draw(surface: Axes, curve: Axes, alpha: float, momentum: float, batch: int) -> str:
        path = []

        def watched(W: np.ndarray, b: np.ndarray, x: np.ndarray, delta: np.ndarray, alpha: float) -> tuple:
            path.append((W.item(), b.item()))  # much quicker than asking run.steps for every model
            return backprop.delta_rule(W, b, x, delta, alpha)

        run = train(alpha=alpha, momentum=momentum, batch_size=batch, max_epochs=50, rule=watched)
        end = (run.model.weights[0].item(), run.model.biases[0].item())
        plots.surface(
            error, ((-3, 4.5), (-3, 3)), names=(_("weight w"), _("bias b")), path=[*path, end], ax=surface
        )
        plots.errors(run, limits=((0, 50), (2e-3, 2e3)), ax=curve)
        return f"{run}\n" + _("It ends at (w, b) = {end}. The lowest point is (1.5, −1).").format(
            end=vector(end)
        )

    return live(
        draw,
        panels=2,
        ahead=True,
        alpha=slider("α", sorted([*log_steps(0.003, 0.3), 0.09, 0.11]), 0.02, width=300),
        momentum=slider(_("Momentum"), steps(0, 0.9, 0.1), width=290),
        batch=choice(_("Batch"), {_("all 8"): 8, "2": 2, "1": 1}),
    )


def grow_the_hidden_layer() -> Demo:
    """Fit 1/x or sin x from a few samples, with more and more hidden units."""
    tasks = {
        _("1/x, evenly spaced"): (np.reciprocal, np.linspace(1, 100, 21)),
        _("1/x, crowded near 1"): (np.reciprocal, np.geomspace(1, 100, 21)),
        "sin x": (np.sin, np.linspace(0, np.pi / 2, 21)),
    }

    def draw(ax: Axes, units: int, task: str) -> str:
        truth, x = tasks[task]
        model = backprop.train(x, truth(x), hidden=units, method="lm", epsilon=1e-6, max_epochs=150).model
        plots.fit(
            x, truth(x), model.predict, truth=truth, heights=(-0.1, 1.1), log=truth is not np.sin, ax=ax
        )
        test = np.linspace(x[0], x[-1], 500)
        training, testing = (
            number(np.sqrt(np.mean((model.predict(at) - truth(at)) ** 2)), 1) for at in (x, test)
        )
        message = _(
            "A typical miss is {training} on the 21 training samples, and {testing} on 500 test points."
        )
        return message.format(training=training, testing=testing)

    return live(
        draw,
        size=(7.6, 3.7),
        ahead=True,
        units=slider(_("Hidden units"), range(1, 13), width=400),
        task=choice(_("Curve"), list(tasks)),
    )
