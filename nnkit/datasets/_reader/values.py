"""Turning a column of cells into numbers or into words. Features and targets are read alike."""

import re
from collections import Counter
from typing import Any

import numpy as np

from nnkit._input import options, samples
from nnkit._input.labels import FEW, MOST_CLASSES
from nnkit._text import _, listed
from nnkit.datasets._reader import cells
from nnkit.datasets._reader.columns import Column, Table
from nnkit.datasets._reader.sheets import check_size

MOST_WORDS = 100  # in a feature, since each becomes a column
LONGEST_WORD = 200  # letters; NumPy gives every label the room of the longest


def fill_down(column: Column, table: Table, fill: bool | None) -> None:
    """Merged cells, saved as text, leave each label on the first row of its group."""
    is_filled = column.cells != ""
    if fill:
        above = np.maximum.accumulate(is_filled * np.arange(len(is_filled)))
        column.hold(column.cells[above], column.values[above], column.words[above])
    elif fill is None and is_filled[0] and 2 * np.sum(is_filled[:-1] > is_filled[1:]) >= is_filled.sum():
        message = _(
            "In {name!r}, a label stands only on the first row of its group, as after merged cells. "
            "Give fill_labels=True to copy it down, or fill_labels=False to predict the other rows."
        )
        table.ask(message, name=column.name)


def read_decimals(columns: list[Column], table: Table, decimal: str | None) -> None:
    """1,24 and 0.125 each have one reading. Cells like them decide how 1,234 or 1.234 is read."""
    written = "\n".join(c for it in columns if it.holds_numbers for c in it.counts if isinstance(c, str))
    if not decimal and (re.search(r",|\.\d{3}\.", written) or table.separator == ";"):
        marks = [it for it in ".," if re.search(rf"\{it}(\d\d?\b|\d{{4}}|(?<=\b0.)|(?<=\d{{4}}.))", written)]
        if len(marks) == 1:
            decimal = marks[0]
        elif doubtful := re.search(r"(?m)^[^\w\n.,]*[1-9]\d{0,2}[.,]\d{3}[^\w\n.,]*$", written):
            column = next(column for column in columns if doubtful[0] in column.counts)
            message = _("{cell} is {value}, which can be read in two ways. Give decimal='.' or decimal=','.")
            table.ask_about(column, column.cells == doubtful[0], message)
    for column in columns if options.one_of("decimal", decimal or ".", (".", ",")) == "," else ():
        column.values = np.vectorize(cells.number, [float])(column.cells, ",")


def read_words(features: list[Column], targets: list[Column], table: Table, match_case: bool | None) -> None:
    """Where they are classes. Among labels, `unknown` and `-` mark the rows to predict."""
    # NA may be a word, unless the file writes it among numbers too.
    missing = {"?", "？", *("NA" for it in table.columns if "NA" in it.counts and it.holds_numbers)}
    for column in (it for it in features if it.holds_classes(MOST_WORDS)):
        _hold_words(column, table, missing, match_case)
    for column in (it for it in targets if it.holds_classes(MOST_CLASSES) or _holds_codes(it, match_case)):
        marks = {*filter(cells.UNKNOWN.fullmatch, map(str, column.counts)), *missing}
        marks = {"?", "？"} if match_case else marks | (set() if "+" in column.counts else {"-"})
        if used := sorted(marks.intersection(column.counts)):
            table.note(_("Taken as unlabelled: rows labelled {marks}."), marks=listed(used))
        _hold_words(column, table, marks, match_case)


def _holds_codes(column: Column, match_case: bool | None) -> bool:
    """A few labels such as 01 and 02, or 1.1 and 1.10, which would not survive as numbers."""
    if len(column.counts) > min(FEW, (column.counts.total() + 1) / 2):
        return False
    fractions = [it for it in map(cells.text, column.counts) if (cells.number(it) or 0) % 1 > 0]
    are_alike = len(set(fractions)) > len(set(map(cells.number, fractions))) and match_case is not False
    return column.holds_numbers and (are_alike or any(re.match(r"0\d", str(it)) for it in column.counts))


def _hold_words(column: Column, table: Table, marks: set[str], match_case: bool | None) -> None:
    """A lone spelling that differs only in letter case is a slip. One that recurs may be another class."""
    texts = list(map(cells.text, column.cells))
    counts, commonest, usual = Counter(texts), dict[object, str](), {}
    for text, count in () if match_case else counts.most_common():
        meaning = (column.holds_numbers and cells.number(text)) or cells.folded(text)
        if (first := commonest.setdefault(meaning, text)) != text:
            usual[text] = first
            is_slip = count == 1 < counts[first] and not column.holds_numbers
            if match_case is None and not is_slip:
                message = _("{name!r} has {both}. Give match_case=True if they differ, or match_case=False.")
                table.ask(message, name=column.name, both=listed([first, text]))
    if usual:
        message = _("Read {spellings} as {usual}. Give match_case=True if they are different classes.")
        table.note(message, spellings=listed(usual), usual=listed(usual.values()))
    column.bad = np.isinf(column.values) | [len(text) > LONGEST_WORD for text in texts]
    column.values = np.array([usual.get(text, text) for text in texts], dtype=object)
    column.blank = np.isin(column.values, ["", *marks])


def as_features(features: list[Column], usable: np.ndarray, blanks: Any, table: Table) -> dict[str, Any]:
    """By name, with the blanks filled. Each word of a column gets a column of 0s and 1s."""
    found = {}
    for column in features:
        name, present, filling = column.name, column.values[~column.blank & ~column.bad], 0.0
        if present.dtype == float:
            filling = np.median(present) if blanks == "median" else blanks or 0
            found[name] = np.where(column.blank, filling, column.values)
        else:
            words = sorted(set(column.values[usable & ~column.blank]) or set(present))  # at least one
            check_size(len(usable) * (len(found) + len(words)))
            found |= {f"{name}={word}": column.values == word for word in words}
            message = _("{column!r} is text, so it has a column of 0s and 1s for each of {words}.")
            table.note(message, column=name, words=listed(words))
        if count := np.sum(usable & column.blank):
            message = _("Filled with {value:g}: the blanks in {column!r} ({count:,}).")
            table.note(message, value=filling, column=name, count=count)
    return found


def as_labels(targets: list[Column], rows: np.ndarray) -> np.ndarray:
    y = np.column_stack([target.values[rows] for target in targets])
    if y.dtype == object and len(targets) > 1:
        raise ValueError(_("Several targets must all be numbers. To learn classes, give label one column."))
    kind = str if y.dtype == object else float if ((y % 1 != 0) | (np.abs(y) > 1e15)).any() else int
    return samples.frozen(y if len(targets) > 1 else y[:, 0], kind)
