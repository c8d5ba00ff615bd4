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
from nnkit.datasets._reader.columns import DATE, LABEL, Column, Table
from nnkit.datasets._reader.sheets import Rows, Sheet

_UNIT = r"[(\[\d].*|[kcmμnd][mgslvaw]|.*/.*|hz|k?pa|°."  # such as (mm), kg or m/s; or a value, as 1.2mm is
_SUBTOTAL = r"(subtotal|[合小] ?计)\W*"  # may close each group of rows; any other word that recurs is a class
_TOTAL = (
    r"((.* )?(mean|(sub)?total[es]?)|(?!above|below)(.+ )?average|avg|median|sum|summe|gesamt|mittelwert"
    r"|durchschnitt|.*(均值|汇总|[合总小] ?计)|平均[分数]?|总[和分]|全[国省市]|中位数|标准差|方差"
    r"|最[大小高低][值分])(\W*| \(.*)"
)
# Anywhere but at the end, Max and SD are names.
_LAST_TOTAL = rf"{_TOTAL}|((min|max)(imum)?|(std|standard).? ?dev\w*|std|sd|variance|count|all)\W*"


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
        self.is_wordy = (self.words[:, self.is_numeric] != "").any(axis=1)  # where numbers belong
        self.is_dated = np.array([bool(re.match(DATE, str(cell))) for cell in self.cells[:, 0]])
        self.used = np.flatnonzero((self.cells[self.is_sample] != "").any(axis=0))
        widths = 1 + (self.cells[:, self.used[1:]] != "").sum(axis=1)  # the corner may be empty
        self.widths, self.usual_width = widths, mode(widths[self.is_sample])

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
    is_full, scores = grid.widths >= grid.usual_width, {}
    is_clean = grid.is_sample & is_full & ~grid.is_wordy & (grid.is_dated | (grid.is_dated.mean() < 0.5))
    for row in range(np.argmax(is_clean)):  # above a dated series, "Altitude, 3397" is no sample
        names = grid.own_words(row, grid.used[-1] + 1)
        if not grid.is_sample[row] and 2 * len(names) >= grid.widths[row] > grid.usual_width / 2:
            scores[row] = len({name for name in names if not re.fullmatch(_UNIT, name)})
    first = int(np.argmax(is_full))
    own, count = grid.own_words(first), np.sum(grid.cells[first] != "")
    whole = [it for it in grid.numbers[first] if it.is_integer()]  # as headings: years, or even steps
    is_even = whole == [0, 1] or (len(whole) > 2 and len(set(np.diff(whole))) == 1 and whole[0] != whole[1])
    is_scale = (is_even or sum(1900 < it < 2100 for it in whole) > 1) and len(own) + len(whole) == count
    if scores and not is_scale:
        return max(reversed(scores), key=scores.__getitem__)
    is_plain = len(own) == count or any(re.fullmatch(LABEL, word) for word in own)
    if has_header or is_plain or (is_scale and own and count > 10):
        return first
    if own or is_scale:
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
            is_named = any(re.fullmatch(_LAST_TOTAL if is_closing else _TOTAL, word) for word in own)
            is_aside = is_named and (is_closing or len(words) - len(own) < 2)  # it may name its group
        else:  # a remark, or a sample that lacks its numbers
            is_full = grid.widths[row] >= grid.usual_width and (words or len(grid.used) == 1)
            is_inner = is_full and grid.is_sample[top + 1 : row].any()  # and so no row of units
            is_gap = not is_closing and (is_inner or grid.is_dated[row])
            is_aside = own == words and not is_gap and (grid.is_wordy[row] or not (is_full or words[1:]))
        if is_aside or is_header[row] or any(re.fullmatch(_SUBTOTAL, word) for word in words):
            found.append(row)
        else:
            is_closing = False
    return [*range(top), *reversed(found)]


def _columns(grid: Grid, kept: np.ndarray, names: list[cells.Cell], separator: str | None) -> list[Column]:
    is_filled = grid.cells[kept] != ""
    counts_up = set(grid.numbers[kept, 0] - np.arange(len(kept))) in ({0}, {1})
    are_names = counts_up or (separator in (" ", "\t") and len(grid.counts[0]) == len(kept))
    if names and all(names) and are_names and is_filled[:, len(names) :].any():
        names = ["", *names]  # R and pandas print no heading above the rows' names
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
