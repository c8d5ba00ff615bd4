"""Loading the tables in `data/`."""

import csv
import tomllib
from importlib import resources

import numpy as np

from nnkit._input import options, samples
from nnkit.datasets.dataset import Dataset


def _text(file: str) -> str:
    return resources.files("nnkit.data").joinpath(file).read_text(encoding="utf-8")


def _credits() -> dict[str, str]:
    return tomllib.loads(_text("credits.toml"))


def names() -> list[str]:
    """What `load` can load."""
    return list(_credits())


def load(name: str) -> Dataset:
    """One of the bundled tables, such as "midges" or "iris". Nothing is downloaded."""
    credits = _credits()
    name = options.one_of("name", name.strip().lower() if isinstance(name, str) else name, credits)
    header, *rows = csv.reader(_text(f"{name}.csv").splitlines())
    X = np.array([row[:-1] for row in rows], dtype=float)
    known = np.array([bool(row[-1]) for row in rows])
    y = np.array([row[-1] for row in rows])[known]
    labels = samples.frozen(y, int if np.strings.isdigit(y).all() else str)
    return Dataset(
        name, samples.frozen(X[known]), labels, header[:-1], samples.frozen(X[~known]), credits[name]
    )
