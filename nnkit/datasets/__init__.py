"""The data that comes with the course."""

from nnkit.datasets.bundled import load, names
from nnkit.datasets.dataset import Dataset
from nnkit.datasets.picture import sunset

__all__ = ["Dataset", "load", "names", "sunset"]
