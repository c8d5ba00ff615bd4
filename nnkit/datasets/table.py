"""Finding the table on a sheet: its header and its rows, without the titles and totals around them."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, zip_longest

from nnkit.datasets import cells
from nnkit.datasets.cells import Cell, folded, is_name, is_number
from nnkit.datasets.sheets import Sheet, check_size
from nnkit.text import _, listed, quoted

ROWS_JUDGED = 200
LABEL_NAME = re.compile(
    r"(class|label|target|species|category|type|group)(es|s)?|class.label|[种分品物]?[类种][别型]?|标签"
)
_SUMMARY = re.compile(
    r"(mean|average|avg|median|(grand.|sub)?totals?|sum|min|max|std|sd|stdev"
    r"|平均[值数]?|均值|[合总小]计|总和|中位数|标准差|方差|最[大小]值)\W*"
)
Row = list[Cell]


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


def find_table(sheet: Sheet, header: bool | None = None, label: object = None) -> Table:
    rows, notes = dict(sheet.rows), list(sheet.notes)
    numeric = _numeric_places(list(islice(rows.values(), ROWS_JUDGED)))
    if not rows:
        raise ValueError(_("The file is empty. Check that you saved it, and that this is the right one."))
    if not numeric:
        raise ValueError(
            _("The file has no column of numbers. Give each sample a row and each measurement a column, "
              "without units. If it has, name what divides the cells, as in separator=';'.")
        )  # fmt: skip
    top = _header_number(rows, numeric, header, label)
    names = rows.get(top, [])
    around = _above(rows, top) + _below(rows, numeric, top)
    around += [number for number, row in rows.items() if number > top > 0 and row == names]
    if sheet.separator == " " and len(names) > max(
        (len(row) for n, row in rows.items() if n > top), default=0
    ):
        around, names = [*around, top], []  # names of several words: there is no telling which goes where
    for number in sorted(set(around)):
        notes.append(_("Left out: row {row} ({cells}).").format(row=number, cells=_shown(rows.pop(number))))
    rows.pop(top, None)
    if not rows:
        raise ValueError(_("The file has a header but no rows under it. Add the samples."))
    return Table(_columns(rows, names, notes), list(rows), notes)


def _filled(row: Row) -> Row:
    return [cell for cell in row if cell != ""]


def _shown(row: Row) -> str:
    return listed(map(cells.text, _filled(row)), most=4)


def _at(row: Row, places: list[int]) -> Row:
    return [row[place] if place < len(row) else "" for place in places]


def _numeric_places(rows: list[Row]) -> list[int]:
    """The columns that hold a number in most of the rows that have any."""
    found = [places for row in rows if (places := [at for at, cell in enumerate(row) if is_number(cell)])]
    counts = Counter(place for places in found for place in places)
    return sorted(place for place, count in counts.items() if 2 * count > len(found))


def _header_number(rows: dict[int, Row], numeric: list[int], header: bool | None, label: object) -> int:
    """The fullest row of names above the first whole row of numbers, or 0 if there is none."""
    head = dict(islice(rows.items(), ROWS_JUDGED))
    width = Counter(len(_filled(row)) for row in head.values() if any(map(is_number, row))).most_common(1)[0][
        0
    ]
    whole = [
        n for n, row in head.items() if all(map(is_number, _at(row, numeric))) and len(_filled(row)) >= width
    ]
    first = whole[0] if whole else max(head)
    if header is False:
        return 0
    names = {
        number: len(set(filter(is_name, row)))
        for number, row in head.items()
        if number < first and sum(map(is_name, _at(row, numeric))) > sum(map(is_number, _at(row, numeric)))
    }
    # No header has more names than there are columns; a longer row is a title that was cut up.
    most = max(len(_filled(row)) for number, row in head.items() if number >= first)
    best = max(names, key=lambda number: (min(names[number], most), number), default=0)
    if best and (names[best] > 1 or width == 1 or len(numeric) == 1):
        return best
    return first if header or _is_header_of_numbers(first, head, numeric, label) else 0


def _is_header_of_numbers(first: int, head: dict[int, Row], numeric: list[int], label: object) -> bool:
    """Such as "2023, 2024, class". Its other cells tell it from a sample."""
    row, below = head[first], [row for number, row in head.items() if number > first]
    for place, cell in enumerate(row):
        others = [folded(other[place]) for other in below if other[place:] and other[place] != ""]
        named = LABEL_NAME.fullmatch(folded(cell)) or (
            isinstance(label, str) and folded(cell) == folded(label)
        )
        misplaced = is_name(cell) if place in numeric else is_number(cell)
        if (named and folded(cell) not in others) or (others and misplaced and place not in numeric):
            return True
    if len(row) > 2 and list(map(cells.text, _filled(row))) == list(map(str, range(len(_filled(row))))):
        message = _("Row {row} ({cells}) may be a header or a sample. Give header=True or header=False.")
        raise ValueError(message.format(row=first, cells=_shown(row)))
    return False


def _above(rows: dict[int, Row], top: int) -> list[int]:
    """The titles: all rows above the header or, without one, the leading rows of a single name."""
    titles = []
    for number, row in rows.items():
        if not (number < top if top else len(_filled(row)) == 1 and is_name(_filled(row)[0])):
            break
        titles.append(number)
    return titles


def _below(rows: dict[int, Row], numeric: list[int], top: int) -> list[int]:
    """The closing totals and remarks. A row that shares a word with the samples is one of them."""
    closing: list[int] = []
    last = list(islice(reversed(rows), ROWS_JUDGED))
    words = Counter(folded(cell) for number in last for cell in rows[number] if is_name(cell))
    for number in last:
        row = rows[number]
        own = [folded(cell) for cell in row if is_name(cell) and words[folded(cell)] == 1]
        names = [folded(cell) for cell in row if is_name(cell)]
        remark = is_name(row[0]) and own == names and not any(map(is_number, _at(row, numeric)))
        if number == top or not (remark or any(map(_SUMMARY.fullmatch, own))):
            break
        closing.append(number)
    return closing


def _columns(rows: dict[int, Row], names: Row, notes: list[str]) -> list[Column]:
    check_size(len(rows) * max(map(len, rows.values())))
    values = list(zip_longest(*rows.values(), fillvalue=""))
    if (
        names
        and len(_filled(names)) == len(names) == len(values) - 1
        and _are_row_numbers(values[0])
        and any(values[-1])
    ):
        names = ["", *names]  # R and pandas print no heading above the row numbers
    columns = []
    for place, (heading, column) in enumerate(zip_longest(map(cells.text, names), values, fillvalue="")):
        if all(cell == "" for cell in column):
            if heading:
                notes.append(_("Left out: {column}, which is empty.").format(column=quoted(heading)))
        elif names and place >= len(names):
            number = next(number for number, cell in zip(rows, column, strict=True) if cell != "")
            message = _(
                "Row {row} ({cells}) has more cells than the header has names. Give each column a name, "
                "or put quotation marks around a value that contains the separator."
            )
            raise ValueError(message.format(row=number, cells=_shown(rows[number])))
        else:
            columns.append(Column(cells.letter(place), str(heading), tuple(column)))
    return columns


def _are_row_numbers(column: tuple[Cell, ...]) -> bool:
    return any(column == tuple(map(str, range(start, start + len(column)))) for start in (0, 1))
