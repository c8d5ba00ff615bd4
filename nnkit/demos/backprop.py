"""Lecture 07: back-propagation."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from nnkit import backprop, plots
from nnkit._text import _, decimals, weighted_sum
from nnkit.demos import _examples as examples
from nnkit.demos._engine.controls import log_steps, slider, stepper
from nnkit.demos._engine.live import Demo, live
from nnkit.network import Network
from nnkit.plots._diagrams.layers import unit_name

Scene = tuple[str, dict[str, Any]]  # a status line, and the arguments of `plots.flow`


def forward_and_back(model: Network, x: ArrayLike, y: ArrayLike, alpha: float, first: int = 1) -> Demo:
    """One update of a small sigmoid network on one sample, a unit at a time, with the arithmetic."""
    if not (isinstance(model, Network) and model.activations == ("sigmoid",) * 2 and max(model.sizes) <= 3):
        raise ValueError(
            _("forward_and_back needs a Network of two sigmoid layers, with up to 3 units in each.")
        )
    scenes = list(_scenes(model, np.reshape(x, (1, -1)), np.reshape(y, (1, -1)), alpha))

    def draw(ax: Axes, position: int) -> str:
        status, picture = scenes[position - 1]
        plots.flow(**picture, ax=ax)
        return status

    return live(draw, size=(8.5, 4.3), ahead=True, position=stepper(_("Step"), len(scenes), first))


def _scenes(model: Network, x: np.ndarray, y: np.ndarray, alpha: float) -> Iterator[Scene]:
    step = backprop.train(x, y, start=model, alpha=alpha, max_epochs=1).steps[0]
    outputs, deltas = ([layer[0] for layer in part] for part in backprop.trace(model, x, y))
    known = {(0, index): value for index, value in enumerate(outputs[0])}
    blamed: dict[tuple[int, int], float] = {}

    def scene(heading: str, working: str, shown: Network = model, **marks: Any) -> Scene:
        picture = {"model": shown, "values": dict(known), "deltas": dict(blamed), "targets": step.target}
        return f"{heading}\n{working}", picture | marks

    yield scene(_("The sample enters on the left. Nothing else is known yet."), "")
    for layer in (1, 2):
        W, b = model.weights[layer - 1], model.biases[layer - 1]
        for j, o in enumerate(outputs[layer]):
            known[layer, j], name, v = o, unit_name(model, layer, j), outputs[layer - 1] @ W[:, j] + b[j]
            working = f"v = {_products(W[:, j], outputs[layer - 1])} + {_factor(b[j])} = {decimals(v)}"
            heading = _("Forward: {unit} adds up its weighted inputs, and applies the sigmoid.").format(
                unit=name
            )
            yield scene(heading, f"{working},   {name} = F(v) = {decimals(o)}", busy=(layer, j))
    misses = step.target - outputs[2]
    squares = " + ".join(f"{_factor(miss)}²" for miss in misses)
    yield scene(_("The outputs miss their targets."), f"E = ½ ({squares}) = {decimals(step.error / 2)}")

    for layer in (2, 1):
        for j, o in enumerate(outputs[layer]):
            blamed[layer, j] = deltas[layer - 1][j]
            if layer == 2:
                heading, blame = _("Back: the δ of {unit} is its slope times its miss."), _factor(misses[j])
            else:
                heading = _(
                    "Back: the δ of {unit} is its slope times the weighted sum of the δs that it feeds."
                )
                blame = f"({_products(model.weights[1][j], deltas[1])})"
            working = f"δ = {decimals(o)} × {decimals(1 - o)} × {blame} = {decimals(blamed[layer, j])}"
            yield scene(
                heading.format(unit=unit_name(model, layer, j)), working, busy=(layer, j), backwards=True
            )

    halfway = Network(
        [model.weights[0], step.after.weights[1]], [model.biases[0], step.after.biases[1]], "sigmoid"
    )
    for layer, shown in ((2, halfway), (1, step.after)):
        heading = _(
            "Update: each weight gains α × the δ at its end × the value at its start. From {start} to {end}:"
        )
        factors = " × ".join(map(_factor, (alpha, deltas[layer - 1][0], outputs[layer - 1][0])))
        old, new = (net.weights[layer - 1][0, 0] for net in (model, shown))
        names = {"start": unit_name(model, layer - 1, 0), "end": unit_name(model, layer, 0)}
        yield scene(
            heading.format(**names),
            f"w = {decimals(old)} + {factors} = {decimals(new)}",
            shown,
            updated=layer,
        )

    blamed.clear()
    for layer, values in enumerate(step.after.layer_outputs(x), 1):
        known |= {(layer, j): value for j, value in enumerate(values[0])}
    result = _("E was {old}, and is now {new}.")
    errors = {"old": decimals(step.error / 2), "new": decimals(backprop.loss_of(step.after, x, y))}
    yield scene(_("Forward again, with the new weights."), result.format(**errors), step.after)


def _factor(value: float) -> str:
    return f"({decimals(value)})" if value < 0 else decimals(value)


def _products(weights: np.ndarray, values: np.ndarray) -> str:
    return " + ".join(f"{_factor(w)} × {_factor(value)}" for w, value in zip(weights, values, strict=True))


def learn_xor() -> Demo:
    """A 2-2-1 network learns XOR, seen from its inputs, from its hidden layer, and by its error."""
    X, y, _names = examples.gate("XOR")

    def draw(plane: Axes, hidden: Axes, curve: Axes, alpha: float, epsilon: float, seed: int) -> str:
        run = backprop.train(
            X, y, hidden=2, alpha=alpha, epsilon=epsilon, batch_size="all", max_epochs=1000, seed=seed
        )
        plots.boundary(run.model, X, y, ax=plane)
        plots.unit_lines(run.model, ax=plane)
        plots.hidden_view(run.model, X, y, ax=hidden)
        hidden.get_legend().remove()  # type: ignore[union-attr]  # it repeats the first panel's
        plots.errors(run, limits=((0.85, 1200), (2e-3, 3)), ax=curve)
        W, b = run.model.weights[1][:, 0], run.model.biases[1][0]
        return f"{run}\n" + _("The output unit has v = {sum}.").format(
            sum=weighted_sum(W, b).replace("x", "h")
        )

    return live(
        draw,
        panels=3,
        size=(8.5, 3),
        ahead=True,
        alpha=slider("α", log_steps(0.3, 20), 2, width=290),
        epsilon=slider(
            "ε",
            [0.003, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99, 1.5],
            0.01,
            width=290,
        ),
        seed=slider(_("Start"), range(20), width=230),
    )
