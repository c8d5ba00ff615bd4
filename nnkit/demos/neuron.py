"""Lecture 01: one neuron, set by hand."""

import numpy as np
from matplotlib.axes import Axes

from nnkit import activations, plots
from nnkit._input import options
from nnkit._text import _, number, vector
from nnkit.demos import _examples as examples
from nnkit.demos._engine.controls import choice, log_steps, slider, steps
from nnkit.demos._engine.live import Demo, live
from nnkit.perceptron import Perceptron
from nnkit.plots.style import colour, key


def weights_by_hand(goal: str = "AND") -> Demo:
    """Set a neuron's weights and threshold, and see its line and its outputs."""
    quarters = steps(-2, 2, 0.25)  # exact in binary, so that a sum that should be 0 is 0

    def draw(plane: Axes, curve: Axes, w1: float, w2: float, theta: float, goal: str, activation: str) -> str:
        X, y, _names = examples.gate(goal)
        neuron = Perceptron([w1, w2], -theta, activation)
        plots.boundary(neuron, X, y, ax=plane)
        plots.weight_vector(neuron, ax=plane)
        plots.activation(activation, at=(neuron.net_input(X), y), reach=7.5, ax=curve)
        right = int((neuron.winners(X) == y).sum())
        verdict = (
            _("All 4 corners are right: this is {goal}.")
            if right == 4
            else _("{right} of 4 corners are right.")
        )
        sums = _("{formula}. The outputs are {outputs}; {goal} needs {targets}.").format(
            formula=examples.formula(neuron),
            outputs=vector(neuron.output(X)[:, 0], 2),
            goal=goal,
            targets=vector(y),
        )
        return sums + "\n" + verdict.format(goal=goal, right=right)

    return live(
        draw,
        panels=2,
        ahead=True,
        w1=slider("w₁", quarters, 1),
        w2=slider("w₂", quarters, 1),
        theta=slider("θ", steps(-3, 3, 0.25), 0.5),
        goal=choice(_("Goal"), list(examples.GATES), options.one_of("goal", goal, examples.GATES)),
        activation=choice(_("Activation"), examples.activation_menu("step", "ramp", "sigmoid")),
    )


def sigmoid_slope() -> Demo:
    """The sigmoid, from nearly flat to nearly a step."""

    def draw(ax: Axes, slope: float) -> str:
        plots.activation("sigmoid", slope=slope, ax=ax)
        ax.plot([-4, 0, np.nan, 0, 4], [0, 0, np.nan, 1, 1], color=colour(1), ls=":", label=_("the step"))
        ax.axline((0, 0.5), slope=slope / 4, color=colour(2), ls="--", lw=1.5, label=_("tangent at v = 0"))
        key(ax)
        low, high = activations.sigmoid([-0.5, 0.5], slope)
        message = _("F(−0.5) = {low:.3f} and F(0.5) = {high:.3f}. The tangent's slope is {tangent}.")
        return message.format(low=low, high=high, tangent=number(slope / 4, 4))

    return live(draw, ahead=True, slope=slider(_("Slope k"), log_steps(0.2, 30), 1, width=420))
