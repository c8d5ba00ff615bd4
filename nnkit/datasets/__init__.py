"""The data that comes with the course, and reading a table of your own."""

from nnkit.datasets._reader import read
from nnkit.datasets.bundled import load, names
from nnkit.datasets.dataset import Dataset
from nnkit.datasets.picture import sunset

__all__ = ["Dataset", "load", "names", "read", "sunset"]
