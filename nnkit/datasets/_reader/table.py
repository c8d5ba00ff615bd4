"""Finding the table on a sheet: its header and its rows, without the titles and totals around them."""

import re
from collections import Counter
from itertools import islice, takewhile, zip_longest

from nnkit._text import _, quoted
from nnkit.datasets._reader import cells, header
from nnkit.datasets._reader.cells import Row, at, filled, folded, is_name, is_number, shown
from nnkit.datasets._reader.columns import Column, Table
from nnkit.datasets._reader.sheets import Sheet, check_size

ROWS_JUDGED = 200
_SUBTOTAL = r"(subtotal|[合小]计)\W*"  # may close each group of rows; any other word that recurs is a class
_TOTAL = r"((.* )?(mean|(sub)?totals?)|(?!above|below).+ average|.*(均值|汇总|[合总小]计))\W*"
_STATISTIC = (  # only at the end of the table
    r"(average|avg|median|sum|min|max|minimum|maximum|std|sd|std.? ?dev|mittelwert|durchschnitt|summe"
    r"|平均[分数]?|总[和分]|中位数|标准差|方差|最[大小高低][值分])\W*"
)


def find_table(sheet: Sheet, has_header: bool | None = None, label: object = None) -> Table:
    rows, notes = dict(sheet.rows), list(sheet.notes)
    if not (head := dict(islice(rows.items(), ROWS_JUDGED))):
        raise ValueError(_("The file is empty. Check that you saved it, and that this is the right one."))
    if any(len(rows) < len(row) > max(4, 2 * len(set(row)) - 2) and re.fullmatch(header.LABEL, folded(row[0]))
           for row in map(filled, head.values())):  # fmt: skip
        raise ValueError(_("The samples seem to be in columns. Copy the table, and paste it transposed."))
    numeric = _numeric_places(list(head.values()))
    top = header.find(head, numeric, has_header, label)
    names, below = rows.pop(top, []), [number for number in head if number > top]
    asides = _asides(rows, numeric, top, names)
    if top and below and below[0] in asides and not any(map(is_number, rows[below[0]])):
        names = header.joined(names, rows[below[0]])
    if sheet.separator == " " and len(names) > max((len(rows[number]) for number in below), default=99):
        asides, rows[top], names = [*asides, top], names, []  # names of several words: which goes where?
    for number in sorted(asides):
        notes.append(_("Left out: row {row} ({cells}).").format(row=number, cells=shown(rows.pop(number))))
    if not rows:
        raise ValueError(_("The file has a header but no rows under it. Add the samples."))
    return Table(*_columns(rows, names, notes), list(rows), sheet.separator, notes)


def _numeric_places(rows: list[Row]) -> list[int]:
    """The columns that hold a number in most of the rows that have any."""
    found = list(filter(None, ([place for place, cell in enumerate(row) if is_number(cell)] for row in rows)))
    counts = Counter(place for places in found for place in places)
    return sorted(place for place, count in counts.items() if 2 * count > len(found))


def _asides(rows: dict[int, Row], numeric: list[int], top: int, names: Row) -> list[int]:
    """Titles, repeated headers, remarks and totals. A row that shares its words with others is a sample."""
    wordy = [place for place in range(max(numeric, default=0) + 2) if place not in numeric[1:]]
    words = Counter(cell for row in rows.values() for cell in at(row, wordy))
    named = [word for word in words if isinstance(word, str) and not word[:1].isdigit()]
    totals = {word for word in named if re.fullmatch(_TOTAL if words[word] == 1 else _SUBTOTAL, folded(word))}

    def is_aside(number: int, row: Row) -> bool:
        own = [] if not numeric or any(map(is_number, at(row, numeric))) else list(filter(is_name, row))
        is_remark = bool(own) and all(words[word] < 2 for word in own)
        is_rule = len(names) > 1 and all(re.fullmatch(r"[-–—=_:`]*", str(cell)) for cell in row)
        return number < top or row == names or is_remark or is_rule or not totals.isdisjoint(at(row, wordy))

    def closes(number: int) -> bool:
        own = [cell for cell in at(rows[number], wordy) if words[cell] == 1]
        return is_aside(number, rows[number]) or any(re.fullmatch(_STATISTIC, folded(word)) for word in own)

    return sorted({*takewhile(closes, reversed(rows)), *(n for n, row in rows.items() if is_aside(n, row))})


def _columns(rows: dict[int, Row], names: Row, notes: list[str]) -> tuple[list[Column], list[str]]:
    """Those with values, and the headings of the others."""
    check_size(len(rows) * max(map(len, rows.values())))
    values = list(zip_longest(*rows.values(), fillvalue=""))
    counts_up = values[0] in [tuple(map(str, range(start, start + len(rows)))) for start in (0, 1)]
    if names and len(filled(names)) == len(names) == len(values) - 1 and counts_up and any(values[-1]):
        names = ["", *names]  # R and pandas print no heading above the row numbers
    kept, empty, is_apart = list[Column](), list[str](), False
    for place, (name, found) in enumerate(zip_longest(names, values, fillvalue="")):
        column = Column(cells.letter(place), re.sub("^'(.+)'$", r"\1", cells.text(name)), tuple(found))
        if not column.counts:
            empty, is_apart = empty + [column.heading] * (name != ""), bool(kept)
        elif is_apart and 2 * column.counts.total() < len(rows) and not column.is_headed(header.LABEL):
            message = _("Left out: remarks beside the table, in column {letter} ({cells}).")
            notes.append(message.format(letter=column.letter, cells=shown([name, *found])))
        elif names and place >= len(names):
            number = next(number for number, cell in zip(rows, found, strict=True) if cell != "")
            message = _("Row {row} ({cells}) has more cells than the header has names. Complete or delete "
                        "the header, or put values that hold the separator in quotation marks.")  # fmt: skip
            raise ValueError(message.format(row=number, cells=shown(rows[number])))
        else:
            kept, is_apart = [*kept, column], False
    notes += [_("Left out: {column}, which is empty.").format(column=quoted(name)) for name in empty]
    return kept, empty
