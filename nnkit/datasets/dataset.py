"""A labelled table."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from nnkit._input import options, samples
from nnkit._input.labels import FEW
from nnkit._text import _, listed, number, quoted

NOTES_SHOWN = 20


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Samples in the rows of X, their labels in y, and in `unknown` any rows without a label."""

    name: str
    X: np.ndarray
    y: Any  # an array, or None for a table without labels
    feature_names: list[str]
    unknown: np.ndarray
    credit: str = ""
    label_name: str = ""
    unknown_names: list[str] = field(default_factory=list)  # where each unlabelled row stands in the file
    notes: list[str] = field(default_factory=list)  # what reading the file left out or changed

    def select(
        self, features: Sequence[str] | None = None, classes: Sequence[object] | None = None
    ) -> "Dataset":
        """The same data with only these columns, or only the rows of these classes."""
        names = self.feature_names if features is None else np.atleast_1d(features).tolist()
        columns = [
            self.feature_names.index(options.one_of("feature", name, self.feature_names)) for name in names
        ]
        X, unknown = samples.frozen(self.X[:, columns]), samples.frozen(self.unknown[:, columns])
        narrowed = replace(self, X=X, feature_names=list(names), unknown=unknown)
        if classes is None:
            return narrowed
        known = [] if self.y is None else np.unique(self.y).tolist()
        wanted = np.atleast_1d(np.array(classes, dtype=object)).tolist()
        if strangers := [label for label in wanted if label not in known]:
            message = _("There is no class {label}. Choose from {classes}.")
            raise ValueError(message.format(label=listed(strangers), classes=listed(known)))
        rows = np.isin(self.y, wanted)
        return replace(narrowed, X=samples.frozen(X[rows]), y=samples.frozen(self.y[rows]))

    def _labels_line(self) -> str:
        if self.y is None:
            return _("No labels. If a column holds them, name it with label=...")
        classes, counts = np.unique(self.y, return_counts=True)
        if self.y.dtype.kind == "f" or (len(classes) > FEW and self.y.dtype.kind == "i"):
            message = _("Targets, from {column}: numbers from {low} to {high}")
            return message.format(
                column=quoted(self.label_name), low=number(classes[0]), high=number(classes[-1])
            )
        shown = [f"{label} ({count:,})" for label, count in zip(classes[:FEW], counts, strict=False)]
        message = _("Classes, from {column}: {counts}") if self.label_name else _("Classes: {counts}")
        listing = ", ".join(shown) + (", …" if len(classes) > FEW else "")
        return message.format(column=quoted(self.label_name), counts=listing or _("none"))

    def __repr__(self) -> str:
        lines = [
            _("{name}: {rows:,} samples").format(name=self.name, rows=len(self.X)),
            _("Features ({count}): {names}").format(
                count=self.X.shape[1], names=listed(self.feature_names, 13)
            ),
            self._labels_line(),
        ]
        if len(self.unknown):
            lines.append(_("Unlabelled rows, in .unknown: {count}").format(count=len(self.unknown)))
        if self.credit:
            lines.append(_("Source: {credit}").format(credit=self.credit))
        more = [_("… and more, in .notes")] if len(self.notes) > NOTES_SHOWN else []
        return "\n".join([*lines, *self.notes[:NOTES_SHOWN], *more])
