"""Lecture 11: costs and priors for the midges."""

import numpy as np
from matplotlib.axes import Axes

from nnkit import datasets, evaluation, plots
from nnkit._text import _, number, vector
from nnkit.demos import _examples as examples
from nnkit.demos._engine.controls import log_steps, slider, steps
from nnkit.demos._engine.live import Demo, live
from nnkit.demos._engine.points import Points
from nnkit.perceptron import Perceptron
from nnkit.plots.plane import frame, line, mark, shade
from nnkit.plots.style import GREY

LIMITS = ((1.08, 1.62), (1.58, 2.14))


def weigh_the_costs() -> Demo:
    """Fisher's verdict on a specimen that you drag, under a cost ratio and a prior."""
    X, y, names = examples.midges()
    plain = evaluation.fisher(X, y)

    def draw(ax: Axes, ratio: float, prior: int, specimen: tuple[np.ndarray, np.ndarray]) -> str:
        model, x = evaluation.fisher(X, y, priors=[100 - prior, prior]), specimen[0]
        decider = Perceptron(model.weights, model.bias - np.log(ratio), classes=model.classes)
        frame(ax, LIMITS, names)
        shade(ax, decider, LIMITS)
        line(ax, plain.weights, plain.bias[0], color=GREY, ls=(0, (2, 1.5)), lw=1.5, label=_("all equal"))
        line(ax, decider.weights, decider.bias[0], label=_("your rule"))
        mark(ax, X, y, plain.class_labels)
        plots.unknowns(x, ax=ax)
        af, apf = chances = evaluation.posterior(model, x)[0]
        message = _(
            "At {x}, P(Apf) = {apf:.3f}. The verdict is {verdict}.\n"
            "Expected cost of calling it Af: {miss}. Of calling it Apf: {ratio} × {af:.3f} = {kill}."
        )
        verdict = evaluation.least_cost(chances, np.array([[0, ratio], [1, 0]]), model.classes)[0]
        costs = {"miss": f"{apf:.3f}", "ratio": number(ratio), "kill": f"{ratio * af:.3f}"}
        return message.format(x=vector(x[0]), af=af, apf=apf, verdict=verdict, **costs)

    unknown = enumerate(datasets.load("midges").unknown, 1)
    presets = {_("Specimen {number}").format(number=index): ([row], [0]) for index, row in unknown}
    return live(
        draw,
        size=(7.6, 3.8),
        ahead=True,
        ratio=slider(_("Cost ratio r"), log_steps(0.01, 100), 1, width=400),
        prior=slider(_("Apf, in % of all"), [1, 2, *map(int, steps(5, 95, 5)), 98, 99], 50, width=400),
        specimen=Points(presets, grid=0.01, relabel=False, add=False),
    )
