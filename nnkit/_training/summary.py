"""A run in one line: what happened, and what to try."""

import numpy as np

from nnkit._input import samples
from nnkit._models.codebook import Codebook
from nnkit._models.model import Layered
from nnkit._text import _, ngettext, number
from nnkit._training.outcome import Outcome
from nnkit._training.stopping import StopReason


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
        return message.format(epochs=epochs, best=run.best_epoch, error=number(run.validation_errors.min()))
    error = run.errors[-1]
    result = f"d = {number(error, 6 if number(error) == number(run.epsilon or 0) else 3)}"
    if run.mistakes is not None:
        message = _("{error}, {right:,} of {count:,} samples right")
        result = message.format(error=result, right=len(run.y) - run.mistakes, count=len(run.y))
    if run.stop_reason == StopReason.CONVERGED:
        sentence = _("Converged after {epochs}: {result}.")
    else:
        sentence = (
            _of_prototypes(run, run.model) if isinstance(run.model, Codebook) else _of_layers(run, run.model)
        )
        sentence += _outlier(run)
    return sentence.format(epochs=epochs, result=result)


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
                return " " + message.format(name=name, place=samples.place((int(row), int(column))))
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
    if run.stop_reason == StopReason.STALLED:
        if len(model.sizes) > 2:
            return _("Stalled after {epochs}: {result}. Try another seed, or more hidden units.")
        return _("Stalled after {epochs}: {result}. Try a looser ε or another α.")
    if run.epsilon is None:
        return _("Stopped after {epochs}, as asked: {result}.")
    if model.output_unit.discrete:
        return _("Cut off after {epochs}: {result}. Try more epochs, or separability.certify.")
    if run.alpha is None:
        return _("Cut off after {epochs}: {result}. Try more epochs, another seed or a looser ε.")
    if run.errors[-1] > 10 * run.errors[0]:
        return _("Cut off after {epochs}: {result}. The error is growing: try a smaller α.")
    return _("Cut off after {epochs}: {result}. Try more epochs, another α or a looser ε.")
