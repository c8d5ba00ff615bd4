"""Finding the table on a sheet: its header and its rows, without the titles and totals around them."""

import re
from collections import Counter
from functools import cache
from itertools import product, zip_longest
from statistics import mode
from string import ascii_uppercase

import numpy as np

from nnkit._text import _, listed
from nnkit.datasets._reader import cells
from nnkit.datasets._reader.columns import LABEL, Column, Table
from nnkit.datasets._reader.sheets import Rows, Sheet

_UNIT = r"[(\[].*|\d[\d.,]* ?\D{1,3}"  # such as (mm), or 1.2mm
_SUBTOTAL = r"(subtotal|[合小]计)\W*"  # may close each group of rows; any other word that recurs is a class
_TOTAL = r"((.* )?(mean|(sub)?totals?)|(?!above|below).+ average|.*(均值|汇总|[合总小]计))\W*"
_CLOSING = (  # anywhere but at the end, Max and SD are names
    rf"{_TOTAL}|(average|avg|median|sum|(min|max)(imum)?|std|sd|std.? ?dev|mittelwert|durchschnitt|summe"
    r"|平均[分数]?|总[和分]|中位数|标准差|方差|最[大小高低][值分])\W*"
)


class Grid:
    """A sheet as arrays. A sample is a row with a number in a column where most such rows have one."""

    def __init__(self, rows: Rows) -> None:
        self.row_numbers = np.array(list(rows))
        self.cells = np.array(list(zip_longest(*rows.values(), fillvalue="")), dtype=object).T
        self.numbers = np.vectorize(cells.number, [float])(self.cells)
        is_number = ~np.isnan(self.numbers)
        self.words = np.vectorize(cache(cells.word), [object])(np.where(is_number, "", self.cells))
        self.is_numeric = is_number.sum(axis=0) > max(is_number.any(axis=1).sum() / 2, len(rows) / 10)
        self.is_sample = is_number[:, self.is_numeric].any(axis=1)
        if not self.is_numeric.any():  # text alone: any row, unless it repeats what may be the header
            self.is_sample = np.r_[True, (self.cells[1:] != self.cells[0]).any(axis=1)]
        self.counts = [Counter(column) for column in self.words[self.is_sample].T]

    def own_words(self, row: int, width: int | None = None) -> list[str]:
        """Those that no other sample has in the same column."""
        found = zip(self.words[row, :width], self.counts, strict=False)
        return [word for word, counts in found if word and counts[word] <= int(self.is_sample[row])]

    def about(self, row: int, message: str, **values: object) -> str:
        return message.format(row=self.row_numbers[row], cells=cells.shown(self.cells[row]), **values)


def find_table(sheet: Sheet, has_header: bool | None) -> Table:
    rows, separator, notes = sheet
    if not rows:
        raise ValueError(_("The file is empty. Check that you saved it, and that this is the right one."))
    grid = Grid(rows)
    for row in (found[found != ""] for found in grid.cells[:200]):  # a long row of few labels
        if len(row) > max(4, len(rows), 2 * len(set(row)) - 2) and re.fullmatch(LABEL, cells.folded(row[0])):
            raise ValueError(_("The samples seem to be in columns. Copy the table, and paste it transposed."))
    top = -1 if has_header is False else _header(grid, has_header)
    names = rows[grid.row_numbers[top]] if top >= 0 else []
    asides = _asides(grid, top)
    pairs = list(zip(names, grid.cells[top + 1], strict=False)) if top + 1 in asides else []
    if any(low and not high for high, low in pairs):  # groups, with the columns' own names under them
        names = [low or high for high, low in pairs]
    notes += [grid.about(row, _("Left out: row {row} ({cells}).")) for row in asides]
    kept = np.setdiff1d(range(len(rows)), [top, *asides])
    if not len(kept):
        raise ValueError(_("The file has a header but no rows under it. Add the samples."))
    columns = _columns(grid, kept, names, separator)
    if empty := [column.heading for column in columns if column.heading and not column.counts]:
        notes.append(_("Left out: {column}, which is empty.").format(column=listed(empty)))
    return Table([it for it in columns if it.counts], empty, grid.row_numbers[kept], separator, notes)


def _header(grid: Grid, has_header: bool | None) -> int:
    """The row with the most names above the samples, or the first sample if it is unlike the rest, or -1."""
    used = np.flatnonzero((grid.cells[grid.is_sample] != "").any(axis=0))
    widths = 1 + (grid.cells[:, used[1:]] != "").sum(axis=1)  # the corner may be empty
    usual = mode(widths[grid.is_sample])
    whole = np.flatnonzero(grid.is_sample & (widths >= usual))[:2]  # the first may be a title with a number
    scores = {}
    for row in np.flatnonzero(~grid.is_sample[: whole[-1]]).tolist():
        names = grid.own_words(row, used[-1] + 1)
        if 2 * (len(names) + (grid.cells[row, used[0]] == "")) > usual:
            scores[row] = len({name for name in names if not re.fullmatch(_UNIT, name)})
    if scores:
        return max(reversed(scores), key=scores.__getitem__)
    first, own = whole[0], grid.own_words(whole[0])
    count = np.sum(grid.cells[first] != "")
    steps = np.diff([it for it in grid.numbers[first] if it % 1 == 0])  # even, for years or wavelengths
    ticks = len(steps) + 1 if len(set(steps)) == 1 and steps[0] else 0
    if has_header or len(own) == count or (own and ticks > 10) or any(re.fullmatch(LABEL, it) for it in own):
        return first
    if own or ticks == count > 2:
        message = _("Row {row} ({cells}) may be a header or a sample. Give header=True or header=False.")
        raise ValueError(grid.about(first, message))
    return -1


def _asides(grid: Grid, top: int) -> list[int]:
    """Titles, repeated headers, remarks and totals. A row that shares its words with samples is one too."""
    near = max(np.flatnonzero(grid.is_numeric).tolist(), default=0) + 2  # further right stand remarks
    is_header = (grid.cells == grid.cells[top]).all(axis=1) & (top >= 0)
    found, is_closing = [], True
    for row in range(len(grid.cells) - 1, top, -1):
        own, words = grid.own_words(row, near), list(filter(None, grid.words[row, :near]))
        if grid.is_sample[row]:
            is_named = any(re.fullmatch(_CLOSING if is_closing else _TOTAL, word) for word in own)
            is_aside = is_named and (is_closing or len(words) - len(own) < 2)  # it may name its group
        else:
            is_misplaced = is_closing or not words or any(grid.words[row, grid.is_numeric])
            is_aside = is_misplaced and own == words and grid.cells.shape[1] + len(words) > 1
        if is_aside or is_header[row] or any(re.fullmatch(_SUBTOTAL, word) for word in words):
            found.append(row)
        else:
            is_closing = False
    return [*range(top), *reversed(found)]


def _columns(grid: Grid, kept: np.ndarray, names: list[cells.Cell], separator: str | None) -> list[Column]:
    is_filled = grid.cells[kept] != ""
    counts_up = set(np.diff(grid.numbers[kept, 0])) == {1} and grid.numbers[kept[0], 0] in (0, 1)
    if names and all(names) and counts_up and is_filled[:, len(names) :].any():
        names = ["", *names]  # R and pandas print no heading above the row numbers
    headings, columns = [re.sub("^'(.+)'$", r"\1", cells.text(name)) for name in names], []
    letters = ("".join(it) for size in (1, 2, 3) for it in product(ascii_uppercase, repeat=size))
    for place, heading in enumerate([*headings, *[""] * (grid.cells.shape[1] - len(names))]):
        letter = next(letters)
        name = heading if headings.count(heading) == 1 else f"{heading} ({letter})"
        name = name if heading else _("column {letter}").format(letter=letter)
        held = [it[kept, place] for it in (grid.cells, grid.numbers, grid.words)]
        columns.append(Column(letter, heading, name, held))
    width = len(names) or np.flatnonzero(is_filled.any(axis=0))[-1] + 1
    misfits = is_filled[:, width:].any(axis=1)
    if separator == " " and (columns[width - 1].holds_numbers or not columns[width - 1].counts):
        misfits |= ~is_filled[:, width - 1]  # a missing number leaves no trace: the later ones move up
    if misfits.any():
        message = _(
            "Row {row} ({cells}) does not fit the table's {width} columns. Correct or delete the header, "
            "write ? for a missing value, or put text that holds the separator in quotation marks."
        )
        raise ValueError(grid.about(kept[misfits][0], message, width=width))
    return columns
