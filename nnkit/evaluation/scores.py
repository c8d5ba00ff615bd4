"""Comparing predictions with the truth."""

from dataclasses import dataclass
from operator import length_hint
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nnkit import labels, options, samples, show
from nnkit.codebook import Codebook
from nnkit.model import Layered, Model
from nnkit.text import _


def accuracy(model: Model, X: ArrayLike, y: ArrayLike) -> float:
    """The share of rows whose label the model predicts."""
    options.instance("model", model, Model, "run.model")
    if isinstance(model, Codebook) and model.labels is None:
        raise ValueError(
            _("These prototypes have no labels. Give Codebook(prototypes, labels), or use lvq.train.")
        )
    winners = model.winners(X)
    y = labels.read(y, len(winners))
    if isinstance(model, Layered) and model.classes is None:
        unit = model.output_unit
        if model.target_scaling is not None or y.dtype.kind == "U" or not np.isin(y, (unit.off, 1)).all():
            raise ValueError(
                _("This model gives numbers, not these labels. Compare model.predict(X) with y.")
            )
        if y.ndim == 2 and labels.classes_in(y) is None:  # several yes-or-no columns
            return float(((model.output(X) >= unit.middle) == (y == 1)).all(axis=1).mean())
    return float((winners == labels.class_numbers(y, model.class_labels)).mean())


@dataclass(frozen=True, eq=False, repr=False)
class Confusion:
    """counts[i, j] samples of class i were taken for class j."""

    classes: np.ndarray
    counts: np.ndarray

    def _table(self) -> show.Shown:
        names = [str(label) for label in self.classes.tolist()]
        rows = [(name, *counts) for name, counts in zip(names, self.counts, strict=True)]
        return show.table([_("true ↓, predicted →"), *names], rows)

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_mimebundle_(self, **_options: Any) -> dict[str, str]:
        return self._table()._repr_mimebundle_()


def confusion(y: ArrayLike, predicted: ArrayLike) -> Confusion:
    """How often each class was taken for each other."""
    guesses = np.atleast_1d(samples.rectangular("predicted", predicted))
    if length_hint(y) != len(guesses):
        raise ValueError(_("y and predicted differ in length. Give one prediction for each label."))
    truth, guesses = labels.read(y, len(guesses)), labels.read(guesses, len(guesses))
    if (truth.dtype.kind == "U") != (guesses.dtype.kind == "U") or truth.shape != guesses.shape:
        raise ValueError(
            _("y and predicted are labels of different kinds. Predict with a model that has labels.")
        )
    classes = np.unique(np.concatenate([truth, guesses]), axis=0)
    if len(classes) > labels.MOST_CLASSES:
        raise ValueError(
            _("There are {count:,} different labels. Give classes, not measurements.").format(
                count=len(classes)
            )
        )
    counts = np.zeros((len(classes), len(classes)), dtype=int)
    np.add.at(counts, (labels.class_numbers(truth, classes), labels.class_numbers(guesses, classes)), 1)
    return Confusion(classes, counts)
