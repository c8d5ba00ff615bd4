"""Judging a model on samples that it was not trained on, and deciding with what it says."""

from nnkit.evaluation.decisions import fisher, least_cost, posterior
from nnkit.evaluation.held_out import CrossValidation, Samples, cross_validate, leave_one_out, split
from nnkit.evaluation.scores import Confusion, accuracy, confusion

__all__ = [
    "Confusion",
    "CrossValidation",
    "Samples",
    "accuracy",
    "confusion",
    "cross_validate",
    "fisher",
    "least_cost",
    "leave_one_out",
    "posterior",
    "split",
]
