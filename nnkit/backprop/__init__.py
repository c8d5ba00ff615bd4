"""Back-propagation: training networks with hidden layers."""

from nnkit.backprop.check import gradient_check, gradients, loss_of, numerical_gradients, trace
from nnkit.backprop.rule import delta_rule, deltas
from nnkit.backprop.training import train, train_many

__all__ = [
    "delta_rule",
    "deltas",
    "gradient_check",
    "gradients",
    "loss_of",
    "numerical_gradients",
    "trace",
    "train",
    "train_many",
]
