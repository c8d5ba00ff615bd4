"""Settling a network's layers and activations, and refusing those that cannot be trained."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from nnkit import activations, options
from nnkit.backprop import defaults
from nnkit.problem import Problem
from nnkit.text import _

MOST_WEIGHTS = 10_000_000


def settle(problem: Problem, loss: str, given: dict[str, Any]) -> tuple[Problem, list[int], list[str]]:
    """The problem as the output units need it, the network's sizes, and each layer's activation."""
    if (start := given["start"]) is not None:
        sizes, names = list(start.sizes), list(start.activations)
        if given["hidden"] is not None:
            options.must_agree("hidden", _hidden_sizes(given["hidden"]), sizes[1:-1])
        for name in names[:-1]:
            options.must_agree("activation", given["activation"], name)
        options.must_agree("output", given["output"], names[-1])
    else:
        hidden = defaults.hidden(problem) if given["hidden"] is None else _hidden_sizes(given["hidden"])
        if not isinstance(given["activation"], str | None):
            raise ValueError(
                _("activation is one name, for all hidden layers. To mix them, give a Network as start.")
            )
        if loss == "cross_entropy" and not problem.reachable_by("sigmoid"):
            raise ValueError(
                _("loss='cross_entropy' is for classes or probabilities. To fit numbers, leave loss out.")
            )
        output = options.one_of(
            "output", given["output"] or defaults.output(problem, loss), activations.BY_NAME
        )
        if output == "softmax" and problem.classes is not None:
            problem = replace(problem, outputs=len(problem.classes))
        if given["scale"] and output == "linear":
            problem = problem.with_scaled_targets()
        sizes = [problem.X.shape[1], *hidden, problem.outputs]
        names = [given["activation"] or defaults.activation(output)] * len(hidden) + [output]
    if (count := defaults.weight_count(sizes)) > MOST_WEIGHTS:
        message = _("The network would have {count:,} weights; the limit is {most:,}. Make hidden smaller.")
        raise ValueError(message.format(count=count, most=MOST_WEIGHTS))
    check_trainable(names, loss, problem)
    return problem, sizes, names


def check_trainable(names: Sequence[str], loss: str, problem: Problem) -> None:
    for name in names:
        if activations.named(name).discrete:
            message = _("A {name} unit has no slope for back-propagation to follow. Use 'sigmoid' or 'tanh'.")
            raise ValueError(message.format(name=name))
    if loss == "cross_entropy" and names[-1] not in ("sigmoid", "softmax"):
        message = _(
            "loss='cross_entropy' needs 'sigmoid' or 'softmax' outputs, not '{name}'. Change one of the two."
        )
        raise ValueError(message.format(name=names[-1]))
    if names[-1] == "softmax" and abs(problem.targets("softmax").sum(axis=1) - 1).max() > 1e-9:
        raise ValueError(_("Softmax outputs add up to 1, but the rows of y do not. Use output='sigmoid'."))


def _hidden_sizes(hidden: Any) -> list[int]:
    sizes = hidden if isinstance(hidden, Iterable) and not isinstance(hidden, str) else [hidden]
    return [options.whole("hidden", size, least=1) for size in sizes]
