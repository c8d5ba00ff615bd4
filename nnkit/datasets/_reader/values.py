"""Turning a column of cells into numbers or into words. Features and targets are read alike."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from nnkit._input import samples
from nnkit._input.labels import FEW
from nnkit._models.model import Array
from nnkit._text import _, listed, quoted
from nnkit.datasets._reader import cells
from nnkit.datasets._reader.columns import Column, Table
from nnkit.datasets._reader.sheets import check_size

LONGEST_WORD = 200  # letters; NumPy gives every label the room of the longest


class Values(NamedTuple):
    column: Column
    values: Array  # floats, or Python's strings
    blank: Array  # empty, or marked as missing
    bad: Array  # filled, but not usable


def decimal_mark(columns: list[Column], table: Table) -> str:
    """1,24 and 0.125 each have one reading. Cells like them decide how 1,234 or 1.234 is read."""
    written = "\n".join(c for it in columns if it.holds_numbers for c in it.counts if isinstance(c, str))
    if "," not in written and table.separator != ";":
        return "."
    grouped = r"[-+−]?[1-9]\d{0,2}[.,]\d{3}%?$"
    clear = islice(re.finditer(rf"(?m)^(?!{grouped}).*[.,].*$", written), 1000)
    marks = Counter(mark for found in clear for mark in ".," if cells.number(found[0], mark) is not None)
    if len(marks) != 1 and (doubtful := re.search(f"(?m)^{grouped}", written)):
        column = next(column for column in columns if doubtful[0] in column.counts)
        message = _("{cell} is {value}, which can be read in two ways. Give decimal='.' or decimal=','.")
        cell = table.address(column, column.cells.index(doubtful[0]))
        table.doubts.append(message.format(cell=cell, value=quoted(doubtful[0])))
    return max(".,", key=marks.__getitem__)


@dataclass(frozen=True)
class Parser:
    table: Table
    mark: str
    as_written: bool | None
    fill: bool | None

    def feature(self, column: Column) -> Values:
        if self.table.separator == " " and column is self.table.columns[-1]:
            self._refuse_short_rows(column)
        return self._numbers(column) if column.holds_numbers else self._words(column, self.table.blank_marks)

    def target(self, column: Column) -> Values:
        pairs = [(upper != "", lower != "") for upper, lower in pairwise(column.cells)]
        heads_groups = column.cells[0] != "" and 2 * pairs.count((True, False)) >= column.counts.total()
        if self.fill is None and heads_groups and not any(a == b != "" for a, b in pairwise(column.cells)):
            message = _("In {column}, each label stands only on the first row of its group, as after merged "
                        "cells. Give fill_labels=True to copy it down, or fill_labels=False if the other "
                        "rows are to be classified.")  # fmt: skip
            self.table.doubts.append(message.format(column=quoted(column.name)))
        if self.fill:
            column = replace(column, cells=tuple(accumulate(column.cells, lambda a, b: a if b == "" else b)))
        elif self.table.separator == " ":
            self._refuse_short_rows(column)
        texts = {cell for cell in column.counts if isinstance(cell, str)}
        marks = {*filter(cells.UNKNOWN.fullmatch, texts), "" if "+" in texts else "-"}
        is_numeric = column.holds_numbers and not self._holds_codes(column)
        unknown = {"", "?", "？"} if self.as_written else self.table.blank_marks | marks
        found = self._numbers(column) if is_numeric else self._words(column, unknown)
        errors = {text for text in texts if re.fullmatch(r"#(N/A|[A-Z0/]+[!?])|[-+]?[Ii]nf", text)}
        failed = np.array([cell in errors for cell in column.cells])
        if marks := {str(column.cells[index]) for index in np.flatnonzero(found.blank & ~failed)} - {""}:
            message = _("Taken as unlabelled: rows labelled {marks}.")
            self.table.notes.append(message.format(marks=listed(sorted(marks))))
        return found._replace(blank=found.blank & ~failed, bad=found.bad | failed)

    def _refuse_short_rows(self, column: Column) -> None:
        """Between spaces, a missing value leaves no trace: the later ones move up into its place."""
        if column.holds_numbers and self.fill is None and "" in column.cells:
            message = _("Row {row} is one value short. If it lacks only its last, give fill_labels=False; "
                        "otherwise write ? for the missing value.")  # fmt: skip
            raise ValueError(message.format(row=self.table.row_numbers[column.cells.index("")]))

    def _holds_codes(self, column: Column) -> bool:
        """Labels such as 01 and 02, or 1.1 and 1.10, which would not survive as numbers."""
        is_few = len(column.counts) <= min(FEW, (column.counts.total() + 1) / 2)
        texts = {cells.text(cell): cells.either_number(cell, self.mark) for cell in column.counts if is_few}
        counts = Counter(texts.values())
        alike = [text for text, value in texts.items() if (value or 0) % 1 and counts[value] > 1]
        self._ask_if_alike(alike, column)
        return bool(alike and self.as_written) or any(re.match(r"0\d", text) for text in texts)

    def _ask_if_alike(self, texts: list[str], column: Column) -> None:
        if texts and self.as_written is None:
            message = _(
                "{column!r} has {texts}. Give match_case=True if they differ, or else match_case=False."
            )
            self.table.doubts.append(message.format(column=column.name, texts=listed(texts)))

    def _numbers(self, column: Column) -> Values:
        found = np.empty(0)
        with suppress(TypeError, ValueError):  # NumPy reads plain numbers ten times as fast
            if not re.search(rf"[^-+\deE\n{self.mark}]", joined := "\n".join(column.cells)):  # type: ignore[arg-type]
                found = np.array(joined.replace(",", ".").split("\n"), dtype=float)
        if len(found) != len(column.cells):
            found = np.array([cells.either_number(cell, self.mark) for cell in column.cells], dtype=float)
        missing, bad = ~np.isfinite(found), np.isinf(found)
        bad[np.isnan(found)] = [cells.is_word(column.cells[at]) for at in np.flatnonzero(np.isnan(found))]
        return Values(column, found, missing & ~bad, bad)

    def _words(self, column: Column, blanks: set[str]) -> Values:
        """A rare spelling that differs only in letter case is a slip. Two common ones may be two classes."""
        counts, spellings = Counter(texts := list(map(cells.text, column.cells))), defaultdict(list)
        for text, _count in () if self.as_written else counts.most_common():
            spellings[cells.folded(text)].append(text)
        for first, *others in spellings.values():
            if not all(counts[text] <= max(1, counts[first] / 50) < counts[first] for text in others):
                self._ask_if_alike([first, *others] * (len(counts) <= FEW), column)
        if usual := {text: first for first, *others in spellings.values() for text in others}:
            message = _("Read {spellings} as {usual}. Give match_case=True if they are different classes.")
            self.table.notes.append(message.format(spellings=listed(usual), usual=listed(usual.values())))
        words = np.array([usual.get(text, text) for text in texts], dtype=np.object_)
        blank, long = np.array([(text in blanks, len(text) > LONGEST_WORD) for text in texts]).T
        return Values(column, words, blank, long)


def as_features(features: list[Values], usable: Array, blanks: Any, table: Table) -> tuple[list[str], Array]:
    """Their names and values, with the blanks filled. Each word of a column gets a column of 0s and 1s."""
    headings, found = Counter(feature.column.name for feature in features), {}
    for column, values, blank, _bad in features:
        name, filling = f"{column.name} ({column.letter})" if headings[column.name] > 1 else column.name, 0.0
        if column.holds_numbers:
            filling = np.median(values[usable & ~blank]) if blanks == "median" else blanks or 0
            found[name] = np.where(blank, filling, values)
        else:
            check_size(len(values) * (len(found) + len(words := sorted(set(values[usable & ~blank])))))
            found |= {f"{name}={word}": values == word for word in words}
            message = _("{column!r} is text, so it has a column of 0s and 1s for each of {words}.")
            table.notes.append(message.format(column=name, words=listed(words)))
        if count := (usable & blank).sum():
            message = _("Filled with {value:g}: the blanks in {column!r} ({count:,}).")
            table.notes.append(message.format(value=filling, column=name, count=count))
    return list(found), np.column_stack(list(found.values())).astype(float, copy=False)


def as_labels(targets: list[Values], rows: Array) -> Array:
    y = np.column_stack([target.values[rows] for target in targets])
    if y.dtype == object and len(targets) > 1:
        raise ValueError(_("Several targets must all be numbers. To learn classes, give label one column."))
    kind = str if y.dtype == object else float if ((y % 1 != 0) | (np.abs(y) > 1e15)).any() else int
    return samples.frozen(y if len(targets) > 1 else y[:, 0], kind)
