"""Judging a model on samples that it was not trained on."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nnkit import labels, options, samples
from nnkit.model import Model
from nnkit.text import _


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
    rows = samples.inputs(X)
    y, share = labels.read(y, len(rows)), options.share("held_out", held_out)
    rng = np.random.default_rng(options.whole("seed", seed, least=0))
    classes, order = labels.classes_in(y, task), rng.permutation(len(y))
    groups = y.reshape(len(y), -1)[:, 0] if classes is None else labels.class_numbers(y, classes)
    order = order[np.argsort(groups[order], kind="stable")]
    # Walk along the sorted rows, and hold one out each time the running share passes a whole number.
    out = np.diff(np.floor(share * np.arange(len(y) + 1) + rng.random())) > 0
    if classes is not None:
        sizes = np.bincount(groups)
        all_out = (np.bincount(groups[order], weights=out) == sizes) & (sizes > 0)
        out[(np.cumsum(sizes) - 1)[all_out]] = False
    if out.all() or not out.any():
        message = _("held_out={share} of {count} rows leaves one part empty. Change it, or give more rows.")
        raise ValueError(message.format(share=share, count=len(y)))
    table: Any = getattr(X, "iloc", rows) if samples.column_names(X) else rows  # a data frame keeps its names
    training, testing = (
        Samples(table[part], y[part]) for part in (np.sort(order[~out]), np.sort(order[out]))
    )
    return training, testing


def accuracy(model: Model, X: ArrayLike, y: ArrayLike) -> float:
    """The share of rows whose label the model predicts."""
    options.instance("model", model, Model, "run.model")
    winners = model.winners(X)
    return float((winners == labels.class_numbers(labels.read(y, len(winners)), model.class_labels)).mean())
