"""Prototypes, and the one winner search that competitive learning, LVQ and the map share."""

from dataclasses import dataclass, replace
from functools import cached_property
from operator import length_hint
from typing import Any

import numpy as np
import scipy  # loads scipy.spatial on first use
from numpy.typing import ArrayLike

from nnkit._input import labels as reading
from nnkit._input import options, samples
from nnkit._models.model import Array, Given, Model, State
from nnkit._text import _

MATCHES = ("distance", "dot")
_VALUES_AT_ONCE = 2**17  # of samples x units


def mismatches(W: Array, X: Array, match: str) -> Array:
    """How badly each prototype suits each sample. The lowest wins."""
    if match == "dot":
        return -X.dot(W.T)
    return scipy.spatial.distance.cdist(X, W, "sqeuclidean")


def mismatch(W: Array, x: Array, match: str) -> Array:
    return mismatches(W, x[None], match)[0]


def nearest(W: Array, X: Array, match: str) -> Array:
    """Each sample's winner, a block of rows at a time. A tie goes to the first."""
    rows = _VALUES_AT_ONCE // len(W) + 1
    return np.concatenate(
        [mismatches(W, X[at : at + rows], match).argmin(axis=1) for at in range(0, len(X), rows)]
    )


@dataclass(frozen=True, eq=False, repr=False)
class Codebook(Model):
    """Prototypes, one a row, in the data's own units. With `labels`, each stands for a class."""

    prototypes: Given
    labels: Given = None
    match: str = "distance"
    shape: tuple[int, ...] | None = None  # of the grid, if the units form a map

    def __post_init__(self) -> None:
        prototypes = np.atleast_1d(samples.numbers("prototypes", self.prototypes))
        columns = self.columns or samples.column_names(self.prototypes)
        vars(self).update(prototypes=prototypes.reshape(len(prototypes), -1), columns=columns)
        options.one_of("match", self.match, MATCHES)
        if self.shape is not None and np.prod(self.shape) != len(prototypes):
            raise ValueError(_("shape does not fit. Give a grid with one place for each prototype."))
        if self.labels is not None:
            if length_hint(self.labels) != len(prototypes):
                raise ValueError(_("labels does not fit. Give one label for each prototype."))
            labels = reading.read(self.labels, len(prototypes))
            classes = np.unique(labels, axis=0) if self.classes is None else self.classes
            vars(self).update(labels=labels, classes=samples.frozen(classes))
        super().__post_init__()

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.prototypes.shape[::-1]

    @property
    def class_labels(self) -> Array:
        return np.arange(len(self.prototypes)) if self.classes is None else self.classes

    @cached_property
    def owners(self) -> Array:
        """For each prototype, the position of its class. Without labels, each is a class of its own."""
        if self.labels is None:
            return self.class_labels
        return reading.class_numbers(self.labels, self.class_labels)

    @property
    def weights(self) -> Array:
        """The prototypes as the units see them: scaled, if the model scales."""
        return self.prototypes if self.scaling is None else self.scaling.apply(self.prototypes)

    def _outputs_at(self, state: State, inputs: Array) -> Array:
        winners = nearest(state[0], inputs, self.match)
        return (state[0] if self.labels is None else self.owners)[winners]

    def _with_state(self, state: State, fields: dict[str, Any]) -> "Codebook":
        scaling = fields["scaling"]
        return replace(self, prototypes=scaling.undo(state[0]) if scaling else state[0], **fields)

    def encode(self, X: ArrayLike) -> Array:
        """For each row, the number of the winning prototype."""
        with np.errstate(all="ignore"):
            return nearest(self.weights, self.inputs(X), self.match)

    def decode(self, codes: ArrayLike) -> Array:
        """The prototypes with these numbers."""
        numbers = np.asarray(codes)
        if numbers.dtype.kind not in "iu" or (numbers < 0).any() or (numbers >= len(self.prototypes)).any():
            message = _("codes must be whole numbers from 0 to {last}, as encode gives them.")
            raise ValueError(message.format(last=len(self.prototypes) - 1))
        return self.prototypes[numbers]

    def distortion(self, X: ArrayLike) -> float:
        """The mean squared distance from a row to its prototype, in the data's own units."""
        rows = samples.inputs(X, self.sizes[0], self.columns)
        return float(((rows - self.decode(self.encode(rows))) ** 2).sum() / len(rows))

    def dead_units(self, X: ArrayLike) -> list[int]:
        """The prototypes that win none of the rows."""
        return np.setdiff1d(np.arange(len(self.prototypes)), self.encode(X)).tolist()

    def output(self, X: ArrayLike) -> Array:
        """1 for the winner and 0 for the others: samples x units."""
        return (self.encode(X)[:, None] == np.arange(len(self.prototypes))).astype(float)

    def scores(self, X: ArrayLike) -> Array:
        misfits, owners = mismatches(self.weights, self.inputs(X), self.match), self.owners
        best = [misfits[:, owners == at].min(axis=1, initial=1e300) for at in range(len(self.class_labels))]
        return -np.column_stack(best)

    def winners(self, X: ArrayLike) -> Array:
        return self.owners[self.encode(X)]

    def predict(self, X: ArrayLike) -> Array:
        """The winner's label for each row; without labels, its number."""
        return self.class_labels[self.winners(X)]
