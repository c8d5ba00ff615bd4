"""What competitive learning, LVQ and the map share: starts, the update, and the loop over samples."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nnkit import options, rules, samples
from nnkit.codebook import Codebook, mismatch, nearest
from nnkit.learner import Learner, Rows
from nnkit.problem import Problem
from nnkit.run import Run, run_epochs
from nnkit.scaling import Scaling
from nnkit.stopping import MEASURES, Limits, State

Array = np.ndarray

INITS = ("spread", "samples", "random", "middle")
MOST_UNITS = 10_000
BUDGET = 60_000  # effort: about a second


def prototype_rule(W: Array, x: Array, out: Any, alpha: float) -> Array:
    """Move each prototype towards x, by α times its unit's output."""
    moved = x - W
    moved *= alpha * out
    moved += W  # W + α·out·(x − W), with no spare copies
    return moved


def first_prototypes(init: str, inputs: Array, count: int, rng: np.random.Generator) -> Array:
    low, high = inputs.min(axis=0), inputs.max(axis=0)
    if init == "middle":
        return np.tile(low / 2 + high / 2, (count, 1))
    if init == "random":
        return Scaling(low, high).undo(rng.uniform(-1, 1, (count, len(low))))
    if init == "samples":
        distinct = np.unique(inputs, axis=0)
        return rng.choice(distinct, count, replace=count > len(distinct))
    return _spread(inputs, count, rng)


def _spread(inputs: Array, count: int, rng: np.random.Generator) -> Array:
    """Samples that lie far apart: each is the best of a few, drawn by squared distance (greedy k-means++)."""
    unit_sized = inputs / (np.abs(inputs).max() or 1)
    chosen = [int(rng.integers(len(inputs)))]
    gaps = mismatch(unit_sized, unit_sized[chosen], "distance")[0]
    while len(chosen) < count:
        tried = rng.choice(len(inputs), 6, p=gaps / gaps.sum() if gaps.any() else None)
        after = np.minimum(gaps, mismatch(unit_sized, unit_sized[tried], "distance"))
        best = after.sum(axis=1).argmin()
        chosen, gaps = [*chosen, tried[best]], after[best]
    return inputs[chosen]


def pose(X: Any, scale: bool, start: Codebook | None) -> Problem:
    """Check X, and settle the scaling: that of `start`, if there is one."""
    scale, names = options.flag("scale", scale), samples.column_names(X)
    if start is None:
        rows = samples.inputs(X)
        return Problem(rows, np.empty(0), Scaling.of(rows) if scale else None, None, 0, names)
    options.instance("start", start, Codebook, "run.model")
    names = start.columns or names
    return Problem(samples.inputs(X, start.sizes[0], names), np.empty(0), start.scaling, None, 0, names)


@dataclass(frozen=True, eq=False, kw_only=True)
class Competition(Learner[Codebook]):
    """The state is the prototypes, each unit's handicap, and the number of samples seen."""

    template: Codebook
    decay: float
    rule: rules.Rule
    leak: float = 0.0
    conscience: float = 0.0
    learnt: int | None = 1

    def winners_output(self, winner: Any, row: int) -> float:
        return 1.0

    def unit_outputs(self, winner: Any, row: int, seen: int) -> Array:
        """How far each unit is to move towards the sample, as a multiple of the rate: one column."""
        out = np.full((len(self.template.prototypes), 1), self.leak)
        out[winner] = self.winners_output(winner, row)
        return out

    @property
    def only_the_winner_moves(self) -> bool:
        return not self.leak and self.rule is prototype_rule

    def answer(self, prototypes: Array, winners: Array) -> Array:
        """What is compared with the targets, given the winners and their prototypes."""
        return prototypes

    def sweep(self, state: State, rows: Rows) -> tuple[State, float]:
        W, handicaps, seen = state[0].copy(), state[1].copy(), int(state[2].item())
        assert self.alpha is not None
        rate = self.alpha * (seen // len(self.inputs) + 1) ** -self.decay
        order = np.arange(len(self.inputs))[rows]
        match, alone = self.template.match, self.only_the_winner_moves
        winners: list[Any] = []
        winning, latest = [], list(state[0]) if alone else []  # rows in a list are quicker to fetch
        X = self.inputs[rows]
        for row, x, as_table in zip(order.tolist(), X, X[:, None], strict=True):
            if self.conscience:
                winner = (mismatch(W, as_table, match)[0] + handicaps).argmin()
                handicaps[winner] += self.conscience
            else:
                winner = mismatch(W, as_table, match).argmin()
            winners.append(winner)
            if alone:
                winning.append(w := latest[winner])
                W[winner] = latest[winner] = prototype_rule(w, x, self.winners_output(winner, row), rate)
            else:
                winning.append(W[winner].copy())
                W = self.rule(W, x, self.unit_outputs(winner, row, seen + len(winners) - 1), rate)
        error = self.measure(self.targets[rows] - self.answer(np.array(winning), np.array(winners)))
        return (W, handicaps, np.array([float(seen + len(order))])), error

    def output(self, state: State, inputs: Array) -> Array:
        W, match = state[0], self.template.match
        if len(inputs) == 1:  # one step of a run, where handicaps count
            winners = (mismatch(W, inputs, match) + state[1]).argmin(axis=1)
        else:
            winners = nearest(W, inputs, match)
        return self.answer(W[winners], winners)

    def model(self, state: State) -> Codebook:
        return replace(self.template, prototypes=in_own_units(self.template, state[0]))


def compete(
    kind: type[Competition], problem: Problem, start: Codebook, given: dict[str, Any], **own: Any
) -> Run[Codebook]:
    """Check the options that all three trainers take, and run."""
    start, inputs, rule = problem.dress(start), problem.inputs(), given["rule"]
    effort = 1 + len(inputs) * (0.6 + start.prototypes.size / 8000)
    cap = min(max(int(BUDGET / effort), 5), 100) if given["max_epochs"] == "auto" else given["max_epochs"]
    model_only = options.flag("stop_when_right", given.get("stop_when_right", False))
    limits = replace(Limits.checked(given["epsilon"], cap), model_only=model_only)
    if "total" in own:
        own["total"] = limits.max_epochs * len(inputs)
    learner = kind(
        **{"targets": inputs, "measure": MEASURES["squared"], **own},
        inputs=inputs,
        start=(start.weights, np.zeros(len(start.prototypes)), np.zeros(1)),
        alpha=options.positive("alpha", given["alpha"]),
        decay=options.not_negative("decay", given["decay"]),
        effort=effort,
        shuffle=options.flag("shuffle", given["shuffle"]),
        seed=options.whole("seed", given["seed"], least=0),
        template=start,
        rule=prototype_rule if rule is None else rules.guarded(rule, prototype_rule, returns=1),
    )
    return run_epochs(learner, problem, limits)


def in_own_units(owner: Problem | Codebook, scaled: Array) -> Array:
    return scaled if owner.scaling is None else owner.scaling.undo(scaled)


def generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(options.whole("seed", seed, least=0))
