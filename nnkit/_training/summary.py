"""A run in one line: what happened, and what to try."""

import numpy as np

from nnkit._input import labels, samples
from nnkit._models.codebook import Codebook
from nnkit._models.model import Layered
from nnkit._text import _, in_full, listed, ngettext, number, vector
from nnkit._training.outcome import Outcome
from nnkit._training.stopping import StopReason, spreads


def of(run: Outcome) -> str:
    epochs = ngettext("{count:,} epoch", "{count:,} epochs", run.epochs).format(count=run.epochs)
    if run.stop_reason == StopReason.DIVERGED:
        if run.alpha is None:
            return _("Diverged: the numbers blew up. Try scaled inputs.")
        message = _("Diverged: the numbers blew up at α = {alpha}. Try a smaller α, or scaled inputs.")
        return message.format(alpha=number(run.alpha))
    if run.validation_errors is not None:
        message = _(
            "Stopped after {epochs}, and kept epoch {best:,}, with the lowest held-out error: {error}."
        )
        sentence = message.format(
            epochs=epochs, best=run.best_epoch, error=number(run.validation_errors.min())
        )
        miss = (
            _("The typical miss in training is {miss}.").format(miss=_typical_miss(run))
            if _fits_numbers(run)
            else ""
        )
        return f"{sentence} {miss or _unpredicted(run)}".strip()
    error = run.errors[-1]
    result = f"d = {number(error, 6 if number(error) == number(run.epsilon or 0) else 3)}"
    if run.mistakes is not None:
        message = _("{error}, {right:,} of {count:,} samples right")
        result = message.format(error=result, right=len(run.y) - run.mistakes, count=len(run.y))
    elif _fits_numbers(run):
        result = _("{error}, typical miss {miss}").format(error=result, miss=_typical_miss(run))
    if run.stop_reason == StopReason.CONVERGED:
        sentence, warning = _("Converged after {epochs}: {result}."), ""
    else:
        sentence = (
            _of_prototypes(run, run.model) if isinstance(run.model, Codebook) else _of_layers(run, run.model)
        )
        warning = _outlier(run)
    return " ".join(filter(None, [sentence.format(epochs=epochs, result=result), _unpredicted(run), warning]))


def _fits_numbers(run: Outcome) -> bool:
    return run.mistakes is None and len(run.y) > 0


def _misses(run: Outcome) -> np.ndarray:
    """For each target, the median size of a miss, in y's own units."""
    return np.median(np.abs(run.model.predict(run.X) - run.y).reshape(len(run.y), -1), axis=0)


def _typical_miss(run: Outcome) -> str:
    misses = _misses(run)
    return vector(misses, 2) if 1 < len(misses) <= 4 else in_full(np.median(misses), 2)


def _unpredicted(run: Outcome) -> str:
    """A high score can hide a rare class that is always missed. In a handful of rows, it cannot hide."""
    if not run.mistakes or run.model.classes is None or len(run.y) <= 10:
        return ""
    classes = run.model.classes
    absent = classes[np.setdiff1d(labels.class_numbers(run.y, classes), run.model.winners(run.X))]
    return _("It never predicts {classes}.").format(classes=listed(absent.tolist(), 5)) if len(absent) else ""


def _outlier(run: Outcome) -> str:
    """Scaling by the range lets one wild value squash all the others together."""
    for name, scaling, values in (("X", run.model.scaling, run.X), ("y", run.model.target_scaling, run.y)):
        if scaling is not None:
            table = values.reshape(len(values), -1).astype(float)
            low, high = np.quantile(table, [0.1, 0.9], axis=0)
            for column in np.flatnonzero((low < high) & (high - low < 0.02 * scaling.radius)):
                row = np.abs(table[:, column] - low[column]).argmax()
                message = _(
                    "But first check {name} in {place}: it is so far out that scaling squashes the rest."
                )
                return message.format(name=name, place=samples.place((int(row), int(column))))
    return ""


def _of_prototypes(run: Outcome, model: Codebook) -> str:
    if model.labels is not None:
        low, high = run.X.min(axis=0), run.X.max(axis=0)
        if (np.abs(model.prototypes - (low + high) / 2) > 3 * (high - low))[:, low < high].any():
            return _(
                "Stopped after {epochs}: {result}. Prototypes were pushed far away: the classes overlap."
            )
        return _("Stopped after {epochs}: {result}.") + (
            " " + _("More prototypes may help.") if run.mistakes else ""
        )
    if model.shape is None and (dead := len(model.dead_units(run.X))):
        hint = ngettext(
            "{count} unit wins nothing: try fewer, or a cure.",
            "{count} units win nothing: try fewer, or a cure.",
            dead,
        )
        return _("Stopped after {epochs}: {result}.") + " " + hint.format(count=dead)
    return _("Stopped after {epochs}: {result}.")


def _of_layers(run: Outcome, model: Layered) -> str:
    if run.stop_reason == StopReason.CYCLE:
        return _("Cycle after {epochs}: {result}. The weights repeat; see separability.certify.")
    if run.epsilon is None:
        return _("Stopped after {epochs}, as asked: {result}.")
    if model.output_unit.discrete:
        return _("Cut off after {epochs}: {result}. Try more epochs, or separability.certify.")
    is_stalled = run.stop_reason == StopReason.STALLED
    opening = _("Stalled after {epochs}: {result}.") if is_stalled else _("Cut off after {epochs}: {result}.")
    if cause := _evident_cause(run, model):
        return f"{opening} {cause}"
    if is_stalled:
        if len(model.sizes) > 2:
            return _("Stalled after {epochs}: {result}. Try another seed, or more hidden units.")
        return _("Stalled after {epochs}: {result}. Try a looser ε or another α.")
    if run.alpha is None:
        return _("Cut off after {epochs}: {result}. Try more epochs, another seed or a looser ε.")
    if run.errors[-1] > 10 * run.errors[0]:
        return _("Cut off after {epochs}: {result}. The error is growing: try a smaller α.")
    return _("Cut off after {epochs}: {result}. Try more epochs, another α or a looser ε.")


def _evident_cause(run: Outcome, model: Layered) -> str:
    if _fits_numbers(run):
        shares = _misses(run) / spreads(run.y.reshape(len(run.y), -1).astype(float))
        if run.errors[-1] < (run.epsilon or 0):
            return _("A few large values of y hide the misses on the rest: check them, or fit log y.")
        is_decent = shares.max() < 0.7
    else:
        is_decent = (run.mistakes or 0) <= 0.1 * len(run.y)
    if run.alpha is None:  # Levenberg-Marquardt soon learns all that there is to learn
        if is_decent and run.epochs >= 20 and len(run.y) > 10:
            return _("What is left may be noise, and fitting that is overfitting: judge it on held-out rows.")
    elif not is_decent and model.output_unit.bounded and np.median(np.abs(model.net_input(run.X))) > 15:
        return _("The units are saturated: try a smaller α, or scaled inputs.")
    return ""
