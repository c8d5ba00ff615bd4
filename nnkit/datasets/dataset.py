"""A labelled table."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import Any

import numpy as np

from nnkit._input import options, samples
from nnkit._input.labels import FEW, SURELY_CLASSES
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
    row_names: list[str] = field(default_factory=list)  # of the rows of X: an ID, a place or a date
    unknown_names: list[str] = field(default_factory=list)  # where each unlabelled row stands in the file
    notes: list[str] = field(default_factory=list)  # what reading the file left out or changed
    target_names: list[str] = field(default_factory=list)  # the parts of label_name, one for each column of y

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
        names = list(compress(self.row_names, rows))
        return replace(narrowed, X=samples.frozen(X[rows]), y=samples.frozen(self.y[rows]), row_names=names)

    def expect(self, task: str) -> None:
        """Stop a template whose `task`, "classify" or "fit", does not suit this table, and say why."""
        if self.y is None:
            raise ValueError(
                _("There is no label: name it with label=... Lecture 13 has series, and 14 has groups.")
            )
        count, name = len(np.unique(self.y)), quoted(self.label_name)
        if options.one_of("task", task, ("classify", "fit")) == "fit":
            if self.y.dtype.kind == "U" or (self.y.ndim == 1 and count <= 2):
                raise ValueError(_("{label} holds classes, not numbers: use lecture 12.").format(label=name))
        elif self._holds_numbers():
            message = _("{label} holds numbers, not classes: use lecture 13.").format(label=name)
            doubt = _("{advice} If they are codes for classes, delete the line with data.expect.")
            raise ValueError(
                doubt.format(advice=message) if self.y.dtype.kind == "i" and count <= FEW else message
            )

    def _holds_numbers(self) -> bool:
        is_varied = self.y.dtype.kind == "i" and len(np.unique(self.y)) > SURELY_CLASSES
        return is_varied or self.y.dtype.kind == "f" or self.y.ndim > 1

    def _labels_line(self) -> str:
        if self.y is None:
            return _("No labels. If a column holds them, name it with label=...")
        classes, counts = np.unique(self.y, return_counts=True)
        if self._holds_numbers():
            message = _("Targets, from {column}: numbers from {low} to {high}")
            return message.format(
                column=quoted(self.label_name), low=number(classes[0], 6), high=number(classes[-1], 6)
            )
        shown = [f"{label} ({count:,})" for label, count in zip(classes[:FEW], counts, strict=False)]
        message = _("Classes, from {column}: {counts}") if self.label_name else _("Classes: {counts}")
        listing = ", ".join(shown) + (", …" if len(classes) > FEW else "")
        return message.format(column=quoted(self.label_name), counts=listing or _("none"))

    def _copies_of_the_label(self) -> list[str]:
        """A feature such as a class's code would make any model look perfect."""
        if self.y is None or self.y.ndim > 1:
            return []
        _classes, first, numbers = np.unique(self.y, return_index=True, return_inverse=True)
        if not len(self.y) >= 3 * len(first) > 3:
            return []
        are_copies = (self.X[first][numbers] == self.X).all(axis=0) & (self.X[0] != self.X).any(axis=0)
        columns = [name.partition("=")[0] for name in self.feature_names]  # a text gives several features
        varying = set(compress(columns, ~are_copies))
        return [column for column in dict.fromkeys(columns) if column not in varying]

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
        if copies := self._copies_of_the_label():
            message = _(
                "{columns} never varies within a class. If it only repeats the label, give ignore=[...]."
            )
            lines.append(message.format(columns=listed(copies)))
        if self.credit:
            lines.append(_("Source: {credit}").format(credit=self.credit))
        more = [_("… and more, in .notes")] if len(self.notes) > NOTES_SHOWN else []
        return "\n".join([*lines, *self.notes[:NOTES_SHOWN], *more])
