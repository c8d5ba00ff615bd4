"""Finding the table on a sheet: its header and its rows, without the titles and totals around them."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, zip_longest

from nnkit._text import _, quoted
from nnkit.datasets._reader import cells, header
from nnkit.datasets._reader.cells import Cell, Row, at, filled, folded, is_name, is_number, shown
from nnkit.datasets._reader.sheets import Sheet, check_size

ROWS_JUDGED = 200
# A word of the first kind may close each group of rows. Any other that is repeated is a class.
_SUBTOTAL = re.compile(r"(mean|subtotal|平均值|均值|[合小]计)\W*")
_TOTAL = re.compile(r"((.* )?(mean|(sub)?totals?)|(?!above|below).+ average|.*(均值|汇总|[合总小]计))\W*")
_STATISTIC = re.compile(
    r"(average|avg|median|sum|min|max|minimum|maximum|std|sd|std.? ?dev|mittelwert|durchschnitt|summe"
    r"|平均[分数]?|总[和分]|中位数|标准差|方差|最[大小高低][值分])\W*"
)


@dataclass(frozen=True, eq=False)
class Column:
    letter: str
    heading: str  # empty if the file gives none
    cells: tuple[Cell, ...]

    @property
    def name(self) -> str:
        return self.heading or _("column {letter}").format(letter=self.letter)


@dataclass(frozen=True)
class Table:
    columns: list[Column]
    row_numbers: list[int]
    notes: list[str]  # what was left out or changed; each step adds its own


def find_table(sheet: Sheet, has_header: bool | None = None, label: object = None) -> Table:
    rows, notes = dict(sheet.rows), list(sheet.notes)
    head = dict(islice(rows.items(), ROWS_JUDGED))
    numeric = _numeric_places(list(head.values()))
    _refuse_other_layouts(list(head.values()), numeric)
    top = header.find(head, numeric, has_header, label)
    names, below = rows.get(top, []), [number for number in head if number > top]
    around = _above(rows, top) + _between(rows, numeric, top) + _closing(rows, numeric, top)
    if top and below and header.has_second_row(rows[below[0]], [rows[n] for n in below[1:]], numeric):
        around, names = [*around, below[0]], header.joined(names, rows[below[0]])
    if sheet.separator == " " and len(names) > max((len(rows[number]) for number in below), default=0):
        around, names = [*around, top], []  # names of several words: there is no telling which goes where
    for number in sorted(set(around)):
        notes.append(_("Left out: row {row} ({cells}).").format(row=number, cells=shown(rows.pop(number))))
    rows.pop(top, None)
    if not rows:
        raise ValueError(_("The file has a header but no rows under it. Add the samples."))
    return Table(_columns(rows, names, notes), list(rows), notes)


def _refuse_other_layouts(rows: list[Row], numeric: list[int]) -> None:
    if not rows:
        raise ValueError(_("The file is empty. Check that you saved it, and that this is the right one."))
    if not numeric:
        raise ValueError(
            _("The file has no column of numbers. Give each sample a row and each measurement a column, "
              "without units. If it has, name what divides the cells, as in separator=';'.")
        )  # fmt: skip
    for row in map(filled, rows):
        if (
            len(rows) < len(row) > 4
            and header.LABEL_NAME.fullmatch(folded(row[0]))
            and 2 * len(set(row)) <= len(row) + 1
        ):
            raise ValueError(_("The samples seem to be in columns. Copy the table, and paste it transposed."))


def _numeric_places(rows: list[Row]) -> list[int]:
    """The columns that hold a number in most of the rows that have any."""
    found = [
        places for row in rows if (places := [place for place, cell in enumerate(row) if is_number(cell)])
    ]
    counts = Counter(place for places in found for place in places)
    return sorted(place for place, count in counts.items() if 2 * count > len(found))


def _above(rows: dict[int, Row], top: int) -> list[int]:
    """The titles: all rows above the header or, without one, the leading rows of a single name."""
    titles = []
    for number, row in rows.items():
        if not (number < top if top else len(filled(row)) == 1 and is_name(filled(row)[0])):
            break
        titles.append(number)
    return titles


def _between(rows: dict[int, Row], numeric: list[int], top: int) -> list[int]:
    """Repeated headers, subtotals, and headings that stand alone in the first column of numbers."""
    wordy = [place for place in range(numeric[-1] + 2) if place not in numeric]
    words = Counter(cell for row in rows.values() for cell in at(row, wordy))
    totals = {
        cell for cell, count in words.items() if (_TOTAL if count == 1 else _SUBTOTAL).fullmatch(folded(cell))
    }
    totals -= {cell for cell in totals if 3 * words[cell] > len(rows)}  # too many: it is a class

    def is_heading(row: Row) -> bool:
        return len(numeric) > 1 and row.count("") == len(row) - 1 and is_name(at(row, numeric)[0])

    return [
        number
        for number, row in rows.items()
        if number > top and (row == rows.get(top) or is_heading(row) or not totals.isdisjoint(at(row, wordy)))
    ]


def _closing(rows: dict[int, Row], numeric: list[int], top: int) -> list[int]:
    """Statistics and remarks at the end. A row that shares a word with the samples is one of them."""
    closing: list[int] = []
    last = list(islice(reversed(rows), ROWS_JUDGED))
    words = Counter(folded(cell) for number in last for cell in rows[number] if is_name(cell))
    for number in last:
        names = [folded(cell) for cell in rows[number] if is_name(cell)]
        own = [name for name in names if words[name] == 1]
        remark = (
            is_name(rows[number][0]) and own == names and not any(map(is_number, at(rows[number], numeric)))
        )
        if number == top or not (
            remark or any(_STATISTIC.fullmatch(name) or _TOTAL.fullmatch(name) for name in own)
        ):
            break
        closing.append(number)
    return closing


def _columns(rows: dict[int, Row], names: Row, notes: list[str]) -> list[Column]:
    check_size(len(rows) * max(map(len, rows.values())))
    values = list(zip_longest(*rows.values(), fillvalue=""))
    if (
        names
        and len(filled(names)) == len(names) == len(values) - 1
        and _are_row_numbers(values[0])
        and any(values[-1])
    ):
        names = ["", *names]  # R and pandas print no heading above the row numbers
    columns: list[Column] = []
    apart = False  # from the table, by a blank column
    for place, (heading, column) in enumerate(zip_longest(map(cells.text, names), values, fillvalue="")):
        if all(cell == "" for cell in column):
            apart = bool(columns)
            if heading:
                notes.append(_("Left out: {column}, which is empty.").format(column=quoted(heading)))
        elif (
            apart and 2 * column.count("") > len(column) and not header.LABEL_NAME.fullmatch(folded(heading))
        ):
            message = _("Left out: remarks beside the table, in column {letter} ({cells}).")
            notes.append(message.format(letter=cells.letter(place), cells=shown([heading, *column])))
        elif names and place >= len(names):
            number = next(number for number, cell in zip(rows, column, strict=True) if cell != "")
            message = _(
                "Row {row} ({cells}) has more cells than the header has names. Give each column a name, "
                "or put quotation marks around a value that contains the separator."
            )
            raise ValueError(message.format(row=number, cells=shown(rows[number])))
        else:
            apart = False
            columns.append(Column(cells.letter(place), str(heading), tuple(column)))
    return columns


def _are_row_numbers(column: tuple[Cell, ...]) -> bool:
    return any(column == tuple(map(str, range(start, start + len(column)))) for start in (0, 1))
