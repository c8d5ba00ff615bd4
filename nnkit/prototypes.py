"""What competitive learning, LVQ and the map share: starts, the update, and the loop over samples."""

from abc import abstractmethod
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
from nnkit.text import _

Array = np.ndarray

INITS = ("spread", "samples", "random", "middle")
MOST_UNITS = 10_000
BUDGET = 60_000  # effort: about a second


def prototype_rule(W: Array, x: Array, out: Array, alpha: float) -> Array:
    """Move each prototype, a row of W, towards x by α times its unit's output."""
    return W + (alpha * out)[:, None] * (x - W)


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
    gaps = mismatch(unit_sized[chosen], unit_sized, "distance")
    while len(chosen) < count:
        tried = rng.choice(len(inputs), 6, p=gaps[:, 0] / gaps.sum() if gaps.any() else None)
        after = np.minimum(gaps, mismatch(unit_sized[tried], unit_sized, "distance"))
        best = after.sum(axis=0).argmin()
        chosen, gaps = [*chosen, tried[best]], after[:, [best]]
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


def must_agree(name: str, given: Any, own: Any) -> None:
    if given is not None and given != own:
        raise ValueError(
            _("{name} differs from that of the start model. Leave out one of the two.").format(name=name)
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class Competition(Learner[Codebook]):
    """The state is the prototypes, each unit's handicap, and the number of samples seen."""

    template: Codebook
    decay: float
    rule: rules.Rule
    conscience: float = 0
    learnt: int | None = 1

    @abstractmethod
    def unit_outputs(self, winner: int, row: int, seen: int) -> Array:
        """How far each unit is to move towards the sample, as a multiple of the rate."""

    def answer(self, W: Array, winners: Any) -> Array:
        """What is compared with the targets."""
        return W[winners]

    def sweep(self, state: State, rows: Rows) -> tuple[State, float]:
        W, handicaps, seen = state[0], state[1].copy(), int(state[2].item())
        assert self.alpha is not None
        rate = self.alpha * (seen // len(self.inputs) + 1) ** -self.decay
        answers, match = [], self.template.match
        for row in np.arange(len(self.inputs))[rows].tolist():
            misfits = mismatch(W, self.inputs[row : row + 1], match)
            winner = int((misfits + handicaps if self.conscience else misfits).argmin())
            handicaps[winner] += self.conscience
            answers.append(self.answer(W, winner).tolist())  # a view would keep every W alive
            W = self.rule(W, self.inputs[row], self.unit_outputs(winner, row, seen), rate)
            seen += 1
        return (W, handicaps, np.array([float(seen)])), self.measure(self.targets[rows] - answers)

    def output(self, state: State, inputs: Array) -> Array:
        W, match = state[0], self.template.match
        if self.conscience and len(inputs) == 1:  # one step of a run, where handicaps count
            return self.answer(W, (mismatch(W, inputs, match) + state[1]).argmin(axis=1))
        return self.answer(W, nearest(W, inputs, match))

    def model(self, state: State) -> Codebook:
        scaling = self.template.scaling
        return replace(self.template, prototypes=state[0] if scaling is None else scaling.undo(state[0]))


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


def in_own_units(problem: Problem, scaled: Array) -> Array:
    return scaled if problem.scaling is None else problem.scaling.undo(scaled)


def generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(options.whole("seed", seed, least=0))
