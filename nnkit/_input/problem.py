"""Turning a user's X and y into the inputs and targets that a layer of units is trained on."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nnkit import activations
from nnkit._input import labels, options, samples
from nnkit._models.model import Layered, Model
from nnkit._text import _, number
from nnkit.scaling import Scaling


@dataclass(frozen=True, eq=False)
class Problem:
    """X and y as the user gave them, and how a model is to see them."""

    X: np.ndarray
    y: np.ndarray
    scaling: Scaling | None
    classes: np.ndarray | None
    outputs: int
    columns: tuple[str, ...] | None
    target_scaling: Scaling | None = None

    @property
    def model_fields(self) -> dict[str, Any]:
        """What a model needs in order to take X, and to give labels, as the user wrote them."""
        return {name: getattr(self, name) for name in ("scaling", "classes", "target_scaling", "columns")}

    def with_scaled_targets(self) -> "Problem":
        """Numbers to fit are scaled too, if X is."""
        if self.classes is not None or self.scaling is None:
            return self
        return replace(self, target_scaling=Scaling.of(self.y.reshape(len(self.y), -1).astype(float)))

    def in_own_units(self, inputs: np.ndarray) -> np.ndarray:
        return inputs if self.scaling is None else self.scaling.undo(inputs)

    def inputs(self) -> np.ndarray:
        with np.errstate(all="ignore"):  # an overflow ends the run as "diverged"
            return self.X if self.scaling is None else self.scaling.apply(self.X)

    def reachable_by(self, activation: str) -> bool:
        return self.classes is not None or bool(activations.named(activation).reaches(self.y).all())

    def targets(self, activation: str) -> np.ndarray:
        """What units with this activation should give: samples x outputs."""
        unit = activations.named(activation)
        if self.classes is not None:
            unit_classes = np.arange(len(self.classes))[-self.outputs :]  # a lone unit stands for the second
            on = labels.class_numbers(self.y, self.classes)[:, None] == unit_classes
            return on * (1.0 - unit.off) + unit.off
        if not self.reachable_by(activation):
            index = samples.first(~unit.reaches(self.y))
            message = _(
                "y has {value} in {place}, which a {activation} unit cannot give. "
                "Use a 'linear' one to fit numbers, or task='classify' if they are labels."
            )
            value, place = number(self.y[index], 6), samples.place(index)
            raise ValueError(message.format(value=value, place=place, activation=activation))
        numbers = self.y.reshape(len(self.y), -1).astype(float)
        return numbers if self.target_scaling is None else self.target_scaling.apply(numbers)


def read_problem(
    X: Any, y: Any = ..., *, scale: bool = False, task: str | None = None, start: Model | None = None
) -> Problem:
    """Check X and any y, and settle the scaling and the classes: those of `start`, if there is one."""
    scale = options.flag("scale", scale)
    names = (start.columns if start else None) or samples.column_names(X)
    given, X = X, samples.inputs(X, start.sizes[0] if start else None, names)
    scaling = start.scaling if start else Scaling.of(X) if scale else None
    if y is ...:
        return Problem(X, np.empty(0), scaling, None, 0, names)
    if start is not None and len(X) == 1 < start.sizes[-1] and np.shape(y) == start.sizes[-1:]:
        y = [y]  # a single sample, written flat
    y = labels.read(y, len(X), given)
    columns = y.size // len(y)
    if start is None:
        if columns == X.shape[1] > max(len(X), 3) and task != "fit":
            message = _("X and y are both {rows} x {columns}, which would be {columns} inputs and {columns} "
                        "outputs. {hint} If it is meant so, give task='fit'.")  # fmt: skip
            raise ValueError(message.format(rows=len(X), columns=columns, hint=labels.transposing_hint()))
        classes = labels.classes_in(y, task)
        return Problem(X, y, scaling, classes, _outputs_for(classes, columns), names)

    outputs = start.sizes[-1]
    if task is not None:
        options.one_of("task", task, ("classify", "fit"))
    if start.classes is not None:
        if task == "fit":
            raise ValueError(_("task is 'fit', but the start model has classes. Leave out task or start."))
        return Problem(X, y, scaling, start.classes, outputs, names)

    assert isinstance(start, Layered)
    as_they_stand = y.dtype.kind != "U" and columns == outputs and start.output_unit.reaches(y).all()
    classes = None if as_they_stand and task != "classify" else labels.classes_in(y, task)
    needed = _outputs_for(classes, columns)
    if outputs != needed and (classes is None or outputs != len(classes)):
        message = _(
            "y needs {needed} output units, but the start model has {outputs}. Give a start that fits y."
        )
        raise ValueError(message.format(needed=needed, outputs=outputs))
    return Problem(X, y, scaling, classes, outputs, names, start.target_scaling)


def _outputs_for(classes: np.ndarray | None, columns: int) -> int:
    return columns if classes is None or len(classes) == 2 else len(classes)
