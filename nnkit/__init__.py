"""The algorithms behind a course on classical neural networks.

Pictures (`nnkit.plots`) and controls (`nnkit.demos`) are imported only by those who ask for them.
"""

from nnkit import (
    activations,
    backprop,
    counting,
    datasets,
    evaluation,
    logic,
    network,
    perceptron,
    regions,
    separability,
)

__all__ = [
    "activations",
    "backprop",
    "counting",
    "datasets",
    "evaluation",
    "logic",
    "network",
    "perceptron",
    "regions",
    "separability",
]
