"""A table as columns, and the plain facts about each."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from nnkit._input.labels import FEW
from nnkit._text import _, quoted
from nnkit.datasets._reader import cells

LABEL = r"(class|label|target|species)(es|s|[ _.-]?(id|label|name))?|[种分物]类|类别?|物种|标签"
DATE = r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{4}([-/年 ]|-?[QM]\d)|[A-Z][a-z]{2,8}[- ]\d{1,2},? \d{4}"


class Column:
    """It is read as numbers, until `values.read_words` finds that it holds classes."""

    def __init__(self, letter: str, heading: str, name: str, held: list[np.ndarray]) -> None:
        self.letter, self.heading, self.name = letter, heading, name  # unlike a heading, a name is unique
        self.hold(*held)

    def hold(self, found: np.ndarray, numbers: np.ndarray, words: np.ndarray) -> None:
        self.cells, self.values, self.words, is_word = found, numbers, words, words != ""
        self.blank, self.bad = np.isnan(numbers) & ~is_word, np.isinf(numbers) | is_word
        self.counts = Counter(found[found != ""])
        self.never_repeats = len(self.counts) == self.counts.total()
        is_coded = len(self.counts) <= FEW and len(set(words[is_word])) < is_word.sum()  # as in 1, 2, 3+, 3+
        least = max(is_word.sum(), len(self.counts) > 1)  # NA alone lacks its numbers, but + and - are words
        self.holds_numbers = not is_coded and np.sum(~np.isnan(numbers)) >= least
        self.holds_whole_numbers = self.holds_numbers and not np.any(np.floor(numbers) < numbers)
        self.holds_dates = all(re.match(DATE, str(cell)) for cell in self.counts)

    def holds_classes(self, most: int) -> bool:
        """Words, but neither dates nor free text."""
        is_varied = len(self.counts) > min(most, max(5, 0.75 * self.counts.total()))
        return not (self.holds_numbers or self.holds_dates or is_varied)

    def is_headed(self, pattern: str) -> bool:
        return bool(re.fullmatch(pattern, cells.folded(re.sub("([a-z])([A-Z])", r"\1 \2", self.heading))))

    def glimpse(self) -> str:
        return f"  {self.name!r}: {cells.shown([*self.counts][:5])}"


@dataclass
class Table:
    columns: list[Column]
    empty: list[str]  # the headings of columns with no value
    row_numbers: np.ndarray
    separator: str | None
    notes: list[str]  # what was left out or changed; each step adds its own
    doubts: list[str] = field(default_factory=list)  # what the user must settle, gathered into one message
    ignored: list[str] = field(default_factory=list)  # as asked or advised; further advice must repeat them

    def note(self, message: str, **values: object) -> None:
        self.notes.append(message.format(**values))

    def ask(self, message: str, **values: object) -> None:
        self.doubts.append(message.format(**values))

    def ask_about(self, column: Column, faults: np.ndarray, message: str, **values: object) -> None:
        """About the first of the column's cells that is at fault."""
        row, value = self.row_numbers[faults][0], quoted(column.cells[faults][0])
        cell = _("Cell {letter}{row} (row {row}, {name!r})").format(row=row, **vars(column))
        self.ask(message, cell=cell, value=value, **values)

    def row_name(self, namer: Column | None, index: int, in_full: bool = False) -> str:
        """What the file calls the row, or else its number; `in_full` gives both."""
        place = _("row {row}").format(row=self.row_numbers[index])
        if not (namer and (own := cells.text(namer.cells[index]))):
            return place
        return f"{place} ({f'{namer.heading} {own}'.strip()})" if in_full else own
