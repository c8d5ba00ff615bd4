"""A first look at a table with any number of features and classes."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from nnkit._input import labels, options
from nnkit._text import _
from nnkit.datasets import Dataset
from nnkit.plots.picture import Picture
from nnkit.plots.style import PALE, colour, marker, plain, shortened, styled

MOST_CLASSES = 30
MOST_DOTS = 2000  # more would only hide each other


def classes_of(data: Dataset) -> tuple[np.ndarray, np.ndarray]:
    """The classes, and each row's position among them."""
    options.instance("data", data, Dataset, "datasets.load('iris')")
    classes, numbers = np.unique(labels.read(data.y, len(data.X)), return_inverse=True)
    if len(classes) > MOST_CLASSES:
        message = _(
            "There are {count:,} different labels; a picture has room for {most}. Check the label column."
        )
        raise ValueError(message.format(count=len(classes), most=MOST_CLASSES))
    return classes, numbers


def most_telling(data: Dataset) -> list[int]:
    """The columns, in falling order of the share of their variance that lies between the classes."""
    classes, numbers = classes_of(data)
    means = np.array([data.X[numbers == index].mean(axis=0) for index in range(len(classes))])
    between, total = means[numbers].var(axis=0), data.X.var(axis=0)
    return np.argsort(-(between / np.where(total > 0, total, np.inf)).round(9), kind="stable").tolist()


def some_rows(count: int) -> np.ndarray:
    return np.sort(np.random.default_rng(0).permutation(count)[:MOST_DOTS])


def strips(ax: Axes, data: Dataset, column: int, named: bool = True) -> None:
    """One feature, with a strip for each class. Dots are spread up and down, so that equal values show."""
    classes, numbers = classes_of(data)
    rows = some_rows(len(numbers))
    values, numbers = data.X[rows, column], numbers[rows]
    heights = numbers + np.random.default_rng(0).uniform(-0.25, 0.25, len(rows))
    for index in range(len(classes)):
        ax.axhline(index, color=PALE, lw=0.8)
        dots = values[numbers == index], heights[numbers == index]
        ax.plot(*dots, marker(index), color=colour(index), ms=7 if len(rows) <= 60 else 4, mew=0, alpha=0.75)
    ax.set_yticks(range(len(classes)), [plain(shortened(label, 16)) if named else "" for label in classes])
    ax.set_ylim(len(classes) - 0.4, -0.6)
    ax.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    ax.set_xlabel(plain(shortened(data.feature_names[column], 26)))


def features(data: Dataset) -> Picture:
    """The six features that tell the classes apart best, the best first, with a strip for each class."""
    columns = most_telling(data)[:6]
    across = 2 if len(columns) == 4 else min(len(columns), 3)
    down, height = -(-len(columns) // across), 0.9 + 0.26 * max(len(classes_of(data)[0]), 4)
    with styled():
        picture = Picture((8.5 if across > 1 else 6, down * height))
        for place, column in enumerate(columns):
            strips(picture.add_subplot(down, across, place + 1), data, column, named=place % across == 0)
    return picture
