"""The course's pictures. Each function draws on the `ax` that it is given, or makes a picture of its own."""

from nnkit.plots.charts import activation, activations, curves, errors
from nnkit.plots.cube import lift
from nnkit.plots.diagrams import neuron
from nnkit.plots.picture import Picture, panels
from nnkit.plots.plane import boundary, limits_around, points, update, weight_vector
from nnkit.plots.proofs import boolean_functions, certificate

__all__ = [
    "Picture",
    "activation",
    "activations",
    "boolean_functions",
    "boundary",
    "certificate",
    "curves",
    "errors",
    "lift",
    "limits_around",
    "neuron",
    "panels",
    "points",
    "update",
    "weight_vector",
]
