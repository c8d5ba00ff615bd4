"""Which row of a sheet names the columns."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from nnkit._text import _
from nnkit.datasets._reader import cells
from nnkit.datasets._reader.cells import Row, at, filled, folded, is_name, is_number, shown

LABEL_NAME = re.compile(
    r"(class|label|target|species|category|type|group)(es|s)?|class.label|[种分品物]?[类种][别型]?|标签"
)
_UNIT = re.compile(r"[(\[（].*|\d[\d.,]* ?\D{1,3}")  # such as (mm), or 1.2mm


def find(head: dict[int, Row], numeric: list[int], header: bool | None, label: object) -> int:
    """The number of the fullest row of names above the first whole row of numbers, or 0 if there is none."""
    if header is False:
        return 0
    numbers = {number: sum(map(is_number, at(row, numeric))) for number, row in head.items()}
    width = Counter(len(filled(row)) for number, row in head.items() if numbers[number]).most_common(1)[0][0]
    whole = (n for n, row in head.items() if numbers[n] == len(numeric) and len(filled(row)) >= width)
    first = next(whole, max(head))
    names = {
        number: len({cell for cell in row if is_name(cell) and not _UNIT.fullmatch(str(cell))})
        for number, row in head.items()
        if number < first and sum(map(is_name, at(row, numeric))) > numbers[number]
    }
    # No header has more names than there are columns; a longer row is a title that was cut up.
    most = max(len(filled(row)) for number, row in head.items() if number >= first)
    best = max(names, key=lambda number: (min(names[number], most), number), default=0)
    if best and (names[best] > 1 or width == 1 or len(numeric) == 1):
        return best
    start = next((n for n, row in head.items() if numbers[n] and len(filled(row)) >= width - 1), first)
    below = [row for number, row in head.items() if number > start]
    return start if header or _is_header_of_numbers(start, head[start], below, numeric, label) else 0


def _is_header_of_numbers(number: int, row: Row, below: list[Row], numeric: list[int], label: object) -> bool:
    """Such as "2023, 2024, class". Its other cells may tell it from a sample."""
    strangers = 0
    for place, cell in enumerate(row):
        others = [folded(other[place]) for other in below if other[place:] and other[place] != ""]
        if cell != "" and others and folded(cell) not in others:
            named = LABEL_NAME.fullmatch(folded(cell)) or (
                isinstance(label, str) and folded(cell) == folded(label)
            )
            if named or (is_number(cell) and place not in numeric):
                return True
            strangers += is_name(cell) and len(set(others)) < len(others)
    counted = [int(text) for text in map(cells.text, filter(is_number, row)) if text.isdecimal()]
    if len(counted) < max(2, sum(map(is_number, row))):
        return False
    from_zero = counted == list(range(len(counted)))  # as pandas names columns
    if from_zero and row[0] == "" and all(other[0] != "" for other in below):
        return True
    if (from_zero and len(row) > 2 and not any(map(is_name, row))) or (
        strangers and all(a < b for a, b in pairwise(counted))
    ):
        message = _("Row {row} ({cells}) may be a header or a sample. Give header=True or header=False.")
        raise ValueError(message.format(row=number, cells=shown(row)))
    return False


def has_second_row(row: Row, below: list[Row], numeric: list[int]) -> bool:
    """Whether this row, just under the header, holds units or further names."""
    words = {folded(cell) for other in below for cell in other if is_name(cell)}
    names = [folded(cell) for cell in row if is_name(cell)]
    return any(map(is_name, at(row, numeric))) and words.isdisjoint(names) and not any(map(is_number, row))


def joined(upper: Row, lower: Row) -> Row:
    """Two rows as one header. If the upper has gaps, it names groups, and the lower names the columns."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    grouped = any(high == "" != low for high, low in pairs)
    return [low if grouped and low != "" and not _UNIT.fullmatch(str(low)) else high for high, low in pairs]
