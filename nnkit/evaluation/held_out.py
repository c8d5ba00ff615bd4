"""Keeping samples out of training, to test on."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nnkit._input import labels, options, samples
from nnkit._text import _
from nnkit._training.progress import LONG, progress
from nnkit._training.run import Run

Trainer = Callable[[Any, np.ndarray], Any]


class Samples(NamedTuple):
    X: Any
    y: np.ndarray


@options.known_keywords
def split(
    X: ArrayLike, y: ArrayLike, *, held_out: float = 0.25, seed: int = 0, task: str | None = None
) -> tuple[Samples, Samples]:
    """Training samples and held-out ones, each as (X, y), with about the same share of every class.

    Each class keeps at least one training sample. Numbers to fit are held out evenly over their range.
    """
    table, y, classes, groups, order = _sorted_by_class(X, y, task, seed)
    share, rng = options.share("held_out", held_out), np.random.default_rng([seed, 1])
    # Walk along the sorted rows, and hold one out each time the running share passes a whole number.
    out = np.diff(np.floor(share * np.arange(len(y) + 1) + rng.random())) > 0
    if classes is not None:
        sizes = np.bincount(groups)
        all_out = (np.bincount(groups[order], weights=out) == sizes) & (sizes > 0)
        out[(np.cumsum(sizes) - 1)[all_out]] = False
    if out.all() or not out.any():
        message = _("held_out={share} of {count} rows leaves one part empty. Change it, or give more rows.")
        raise ValueError(message.format(share=share, count=len(y)))
    training, testing = (
        Samples(table[part], y[part]) for part in (np.sort(order[~out]), np.sort(order[out]))
    )
    return training, testing


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """Each row's label as predicted by a model that was trained without it."""

    y: np.ndarray
    predicted: np.ndarray

    @property
    def wrong(self) -> list[int]:
        """The rows that were predicted wrongly."""
        return np.flatnonzero((self.predicted != self.y).reshape(len(self.y), -1).any(axis=1)).tolist()

    @property
    def error(self) -> float:
        return len(self.wrong) / len(self.y)

    def __repr__(self) -> str:
        message = _("{wrong:,} of {count:,} samples are wrong when held out ({error:.1%}).")
        return message.format(wrong=len(self.wrong), count=len(self.y), error=self.error)


@options.known_keywords
def cross_validate(
    train: Trainer, X: ArrayLike, y: ArrayLike, *, folds: int = 5, seed: int = 0
) -> CrossValidation:
    """Deal each class's rows into folds, and predict each fold from the others.

    `train(X, y)` gives a Run or a model. It sees only the other folds, and learns its scaling from them.
    """
    if not callable(train):
        raise ValueError(_("train must be a function of (X, y), such as lvq.train."))
    table, y, classes, groups, order = _sorted_by_class(X, y, "classify", seed)
    assert classes is not None
    if classes.dtype.kind == "f" and (classes % 1).any() and 2 * len(classes) > len(y):
        raise ValueError(_("y holds measurements, but folds count wrong labels. Use evaluation.split."))
    if "task" in inspect.signature(train).parameters:  # a fold's few labels might pass for numbers
        train = partial(train, task="classify")  # type: ignore[call-arg]
    folds = options.whole("folds", folds, least=2, most=len(y))
    fold_of, predicted = np.empty(len(y), dtype=int), np.empty(len(y), dtype=int)
    fold_of[order] = np.arange(len(y)) % folds
    for fold in progress(range(folds), _("Folds"), cost=LONG / 30):
        inside, outside = np.flatnonzero(fold_of != fold), np.flatnonzero(fold_of == fold)
        if len(left := np.unique(groups[inside])) == 1:  # the other class had a single sample
            predicted[outside] = left[0]
        else:
            trained: Any = train(table[inside], y[inside])
            if not hasattr(trained, "predict") and not isinstance(trained, Run):
                raise ValueError(_("train must return a Run or a model. Check its return line."))
            guesses = (trained.model if isinstance(trained, Run) else trained).predict(table[outside])
            predicted[outside] = labels.class_numbers(np.asarray(guesses), classes)
    return CrossValidation(y, classes[predicted])


def leave_one_out(train: Trainer, X: ArrayLike, y: ArrayLike) -> CrossValidation:
    """Cross-validation with one row in each fold."""
    return cross_validate(train, X, y, folds=len(samples.inputs(X)))


def _sorted_by_class(
    X: Any, y: Any, task: str | None, seed: int
) -> tuple[Any, np.ndarray, np.ndarray | None, np.ndarray, np.ndarray]:
    """X, y, the classes, each row's class (or value), and the rows in that order, with ties shuffled."""
    rows = samples.inputs(X)
    y = labels.read(y, len(rows), X)
    classes, order = labels.classes_in(y, task), options.generator(seed).permutation(len(y))
    groups = y.reshape(len(y), -1)[:, 0] if classes is None else labels.class_numbers(y, classes)
    table = getattr(X, "iloc", rows) if samples.column_names(X) else rows  # a data frame keeps its names
    return table, y, classes, groups, order[np.argsort(groups[order], kind="stable")]
