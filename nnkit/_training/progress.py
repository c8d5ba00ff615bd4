"""A progress bar for long jobs."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

LONG = 200_000  # updates of a tiny network: about three seconds


def progress(items: Sequence[T], label: str, cost: float) -> Iterator[T]:
    """The items, each of which has this cost. A bar appears once the job has become long.

    Counting updates and not seconds makes a notebook's output the same on a slow machine.
    """
    quiet = int(LONG / cost)
    yield from items[:quiet]
    if len(items) > quiet:
        from tqdm.auto import tqdm  # in a notebook this loads ipywidgets, which short jobs do without

        layout = "{l_bar}{bar}| {elapsed}<{remaining}"
        yield from tqdm(items[quiet:], label, len(items), initial=quiet, leave=False, bar_format=layout)
