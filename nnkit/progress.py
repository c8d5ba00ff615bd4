"""A progress bar for long jobs."""

from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(items: Iterable[T], label: str) -> Iterable[T]:
    from tqdm.auto import tqdm  # in a notebook this loads ipywidgets, which short jobs do without

    return tqdm(items, desc=label, leave=False, bar_format="{l_bar}{bar}| {elapsed}<{remaining}")
