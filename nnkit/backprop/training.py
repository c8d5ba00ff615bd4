"""`train` and `train_many`: from a user's options to a learner for each seed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnkit import options, rules
from nnkit.activations import named
from nnkit.backprop import defaults, layout, starts
from nnkit.backprop.learners import Descent, Marquardt, NetworkLearner, state_of
from nnkit.backprop.rule import LOSSES, delta_rule
from nnkit.network import Network
from nnkit.problem import pose
from nnkit.progress import progress
from nnkit.restarts import run_together
from nnkit.run import Run, run_epochs
from nnkit.stopping import MEASURES, HeldOut, Limits
from nnkit.text import _

MOST_SEEDS = 100_000
MOST_JACOBIAN, MOST_LM_WEIGHTS = 20_000_000, 1500


@options.known_keywords
def train(
    X: ArrayLike,
    y: ArrayLike,
    *,
    hidden: int | Sequence[int] | None = None,
    activation: str | None = None,
    output: str | None = None,
    loss: str = "squared",
    method: str = "descent",
    alpha: float | None = None,
    momentum: float = 0.0,
    batch_size: int | str | None = None,
    epsilon: float | None = 0.01,
    max_epochs: int | str | None = "auto",
    init: str | None = None,
    validation: tuple[ArrayLike, ArrayLike] | None = None,
    patience: int = 50,
    seed: int = 0,
    shuffle: bool = True,
    scale: bool = True,
    start: Network | None = None,
    task: str | None = None,
    rule: rules.Rule | None = None,
) -> Run[Network]:
    """Train a layered network on the rows of X, with one label or target in y for each.

    hidden      the size of each hidden layer, such as [8, 4]
    activation  of the hidden units: "sigmoid" for classes and "tanh" for numbers, unless you name another
    output      of the output units: "sigmoid" for classes and "linear" for numbers, unless you name another
    loss        "squared" or "cross_entropy"; run.errors is Σ (y − o)² with either
    method      "descent", or "lm" for Levenberg-Marquardt
    alpha       the learning rate; by default it follows the network and the batch size
    momentum    the share of the last change that is added to the next
    batch_size  samples for each update: 1 unless you give a number or "all"
    epsilon     stop once an epoch's error is below this; None runs all of max_epochs
    max_epochs  "auto" allows a second or two of work; None leaves it to epsilon, up to 100,000
    init        starting weights: "small" or "nguyen_widrow"
    validation  held-out (X, y): stop after `patience` epochs without a new best on it, and keep the best
    seed        decides the starting weights and the shuffling
    scale       map each column of X, and numbers to fit, to [−1, 1] first
    start       continue from this Network, with its layers, scaling and classes
    task        "classify" or "fit", where y could be either
    rule        your own update of one layer, with the arguments and results of `delta_rule`
    """
    job = _Job(**locals())
    return job.run(job.learner(seed))


def train_many(
    X: ArrayLike, y: ArrayLike, *, seeds: Iterable[int] = (), **settings: Any
) -> list[Run[Network]]:
    """The Run that `train` gives for each seed, with the same options. Descent runs them side by side."""
    chosen = list(islice(seeds, MOST_SEEDS + 1)) if isinstance(seeds, Iterable) else []
    if not 0 < len(chosen) <= MOST_SEEDS or "seed" in settings:
        message = _("train_many needs seeds, as a list of 1 to {most:,} whole numbers, such as range(100).")
        raise ValueError(message.format(most=MOST_SEEDS))
    job = _Job(X=X, y=y, **options.with_defaults(train, settings))
    learners = [job.learner(seed) for seed in chosen]
    if job.side_by_side:
        return run_together(learners, job.problem, job.limits)
    return [job.run(learner) for learner in progress(learners, _("Seeds"), effort=job.effort * 30)]


class _Job:
    """Everything about a training run but its seed, checked once."""

    def __init__(self, **given: Any) -> None:
        method = options.one_of("method", given["method"], ("descent", "lm"))
        loss = options.one_of("loss", given["loss"], LOSSES)
        self.start: Network | None = given["start"]
        if self.start is not None:
            options.instance("start", self.start, Network, "run.model")
        problem = pose(given["X"], given["y"], scale=given["scale"], task=given["task"], start=self.start)
        self.problem, self.sizes, self.activations = layout.settle(problem, loss, given)
        self.inputs = self.problem.inputs()
        fitting = self.problem.classes is None
        init = given["init"] or ("nguyen_widrow" if fitting else "small")
        self.init = options.one_of("init", init, starts.INITS)
        self.make: Callable[..., NetworkLearner] = Marquardt if method == "lm" else Descent
        self.own = self._for_marquardt(loss, given) if method == "lm" else self._for_descent(loss, given)
        self.own |= {"inputs": self.inputs, "targets": self.problem.targets(self.activations[-1])}
        self.effort: float = self.own["effort"]
        cap = defaults.epochs(self.effort) if given["max_epochs"] == "auto" else given["max_epochs"]
        self.limits = Limits.checked(given["epsilon"], cap)
        self.validation, self.patience = given["validation"], options.whole("patience", given["patience"], 1)
        self.side_by_side = method == "descent" and given["rule"] is None and self.validation is None

    def _for_descent(self, loss: str, given: dict[str, Any]) -> dict[str, Any]:
        rows, batch, alpha, rule = len(self.inputs), given["batch_size"], given["alpha"], given["rule"]
        if isinstance(batch, str):
            options.one_of("batch_size", batch, ["all"])
            batch = rows
        batch = 1 if batch is None else min(rows, options.whole("batch_size", batch, least=1))
        momentum = options.share("momentum", given["momentum"])
        if alpha is None:
            alpha = defaults.alpha(self.inputs, self.sizes, self.activations, loss, batch, momentum)
        return {
            "alpha": options.positive("alpha", alpha),
            "batch_size": batch,
            "shuffle": options.flag("shuffle", given["shuffle"]) and batch < rows,  # a whole sum has no order
            "effort": defaults.effort(rows, self.sizes, batch),
            "loss": loss,
            "momentum": momentum,
            "rule": delta_rule if rule is None else rules.guarded(rule, delta_rule, returns=2),
        }

    def _for_marquardt(self, loss: str, given: dict[str, Any]) -> dict[str, Any]:
        unused = [
            name
            for name in ("alpha", "momentum", "batch_size", "rule")
            if given[name] not in (None, 0, "all")
        ]
        if unused or loss != "squared":
            message = _(
                "method='lm' sets its own steps on the squared error of all samples. "
                "Leave out {name}, or use method='descent'."
            )
            raise ValueError(message.format(name=", ".join(unused) or "loss"))
        rows, weights = len(self.inputs), defaults.weight_count(self.sizes)
        entries = rows * self.sizes[-1] * weights
        if entries > MOST_JACOBIAN or weights > MOST_LM_WEIGHTS:
            message = _(
                "This is too large for method='lm': {weights:,} weights and a Jacobian of {entries:,} "
                "numbers, where the limits are {most_weights:,} and {most:,}. "
                "Use method='descent', or fewer hidden units."
            )
            raise ValueError(
                message.format(
                    weights=weights, entries=entries, most_weights=MOST_LM_WEIGHTS, most=MOST_JACOBIAN
                )
            )
        effort = 10 + entries / 3000 + weights**2 * (weights + entries / weights) / 400_000
        return {"alpha": None, "batch_size": rows, "shuffle": False, "effort": effort}

    def learner(self, seed: int) -> NetworkLearner:
        seed, model = options.whole("seed", seed, least=0), self.start
        if model is None:
            layers = starts.draw(self.init, self.inputs, self.sizes, list(map(named, self.activations)), seed)
            model = Network([W for W, _b in layers], [b for _W, b in layers], self.activations)
        state = state_of(model)
        if self.make is Marquardt:
            state += (np.array([float(Marquardt.FIRST_POWER)]),)
        elif self.own["momentum"]:
            state += state
        return self.make(
            start=state,
            template=self.problem.dress(model),
            measure=MEASURES["squared"],
            seed=seed,
            **self.own,
        )

    def run(self, learner: NetworkLearner) -> Run[Network]:
        held_out = None
        if self.validation is not None:
            others = self.problem.like(self.validation, learner.template)
            tester = replace(learner, inputs=others.inputs(), targets=others.targets(self.activations[-1]))
            held_out = HeldOut(tester.frozen_error, self.patience)
        return run_epochs(learner, self.problem, self.limits, held_out)
