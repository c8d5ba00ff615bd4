"""Prototypes, and the one winner search that competitive learning, LVQ and the map share."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import scipy  # loads scipy.spatial on first use
from numpy.typing import ArrayLike

from nnkit import labels as reading
from nnkit import options, samples
from nnkit.model import Model
from nnkit.text import _

Array = np.ndarray

MATCHES = ("distance", "dot")
_VALUES_AT_ONCE = 2**17  # of samples x units


def mismatch(W: Array, X: Array, match: str) -> Array:
    """How badly each prototype suits each sample. The lowest wins."""
    if match == "dot":
        return -X.dot(W.T)
    return scipy.spatial.distance.cdist(X, W, "sqeuclidean")


def nearest(W: Array, X: Array, match: str) -> Array:
    """Each sample's winner, a block of rows at a time. A tie goes to the first."""
    rows = _VALUES_AT_ONCE // len(W) + 1
    return np.concatenate(
        [mismatch(W, X[at : at + rows], match).argmin(axis=1) for at in range(0, len(X), rows)]
    )


@dataclass(frozen=True, eq=False, repr=False)
class Codebook(Model):
    """Prototypes, one a row, in the data's own units. With `labels`, each stands for a class."""

    prototypes: Array
    labels: Array | None = None
    match: str = "distance"
    shape: tuple[int, ...] | None = None  # of the grid, if the units form a map

    if TYPE_CHECKING:

        def __init__(
            self, prototypes: ArrayLike, labels: ArrayLike | None = None, match: str = "distance", **more: Any
        ) -> None: ...

    def __post_init__(self) -> None:
        prototypes = np.atleast_1d(samples.numbers("prototypes", self.prototypes))
        object.__setattr__(self, "prototypes", prototypes.reshape(len(prototypes), -1))
        options.one_of("match", self.match, MATCHES)
        if self.shape is not None and np.prod(self.shape) != len(prototypes):
            raise ValueError(_("shape does not fit. Give a grid with one place for each prototype."))
        if self.labels is not None:
            if not np.iterable(self.labels) or len(self.labels) != len(prototypes):
                raise ValueError(_("labels does not fit. Give one label for each prototype."))
            labels = reading.read(self.labels, len(prototypes))
            classes = np.unique(labels, axis=0) if self.classes is None else self.classes
            object.__setattr__(self, "labels", labels)
            object.__setattr__(self, "classes", samples.frozen(classes))
        super().__post_init__()

    @property
    def sizes(self) -> tuple[int, ...]:
        return self.prototypes.shape[::-1]

    @property
    def class_labels(self) -> Array:
        return np.arange(len(self.prototypes)) if self.classes is None else self.classes

    @property
    def owners(self) -> Array:
        """For each prototype, the position of its class. Without labels, each is a class of its own."""
        return (
            self.class_labels
            if self.labels is None
            else reading.class_numbers(self.labels, self.class_labels)
        )

    @property
    def weights(self) -> Array:
        """The prototypes as the units see them: scaled, if the model scales."""
        return self.prototypes if self.scaling is None else self.scaling.apply(self.prototypes)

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
        misfits, owners = mismatch(self.weights, self.inputs(X), self.match), self.owners
        best = [misfits[:, owners == at].min(axis=1, initial=1e300) for at in range(len(self.class_labels))]
        return -np.column_stack(best)

    def winners(self, X: ArrayLike) -> Array:
        return self.owners[self.encode(X)]

    def predict(self, X: ArrayLike) -> Array:
        """The winner's label for each row; without labels, its number."""
        return self.class_labels[self.winners(X)]
