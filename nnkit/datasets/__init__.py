"""The data that comes with the course."""

from nnkit.datasets.bundled import load, names
from nnkit.datasets.dataset import Dataset

__all__ = ["Dataset", "load", "names"]
