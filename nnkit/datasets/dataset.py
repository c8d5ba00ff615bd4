"""A labelled table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from nnkit import options, samples
from nnkit.text import _, listed


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Samples in the rows of X, their labels in y, and in `unknown` any rows without a label."""

    name: str
    X: np.ndarray
    y: np.ndarray
    feature_names: list[str]
    unknown: np.ndarray
    credit: str = ""

    def select(
        self, features: Sequence[str] | None = None, classes: Sequence[object] | None = None
    ) -> "Dataset":
        """The same data with only these columns, or only the rows of these classes."""
        names = self.feature_names if features is None else np.atleast_1d(features).tolist()
        columns = [
            self.feature_names.index(options.one_of("feature", name, self.feature_names)) for name in names
        ]
        known = np.unique(self.y).tolist()
        wanted = known if classes is None else np.atleast_1d(np.array(classes, dtype=object)).tolist()
        if strangers := [label for label in wanted if label not in known]:
            message = _("There is no class {label}. Choose from {classes}.")
            raise ValueError(message.format(label=listed(strangers), classes=listed(known)))
        rows = np.isin(self.y, wanted)
        X, unknown = samples.frozen(self.X[rows][:, columns]), samples.frozen(self.unknown[:, columns])
        return replace(self, X=X, y=samples.frozen(self.y[rows]), feature_names=list(names), unknown=unknown)

    def __repr__(self) -> str:
        counts = zip(*np.unique(self.y, return_counts=True), strict=True)
        lines = [
            _("{name}: {rows:,} samples").format(name=self.name, rows=len(self.X)),
            _("Features ({count}): {names}").format(
                count=self.X.shape[1], names=listed(self.feature_names, 13)
            ),
            _("Classes: {counts}").format(counts=", ".join(f"{label} ({count})" for label, count in counts)),
        ]
        if len(self.unknown):
            lines.append(_("Unlabelled rows, in .unknown: {count}").format(count=len(self.unknown)))
        if self.credit:
            lines.append(_("Source: {credit}").format(credit=self.credit))
        return "\n".join(lines)
