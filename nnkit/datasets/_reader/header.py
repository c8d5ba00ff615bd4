"""Which row of a sheet names the columns."""

import re
from collections import Counter
from itertools import pairwise, zip_longest

from nnkit._text import _
from nnkit.datasets._reader import cells
from nnkit.datasets._reader.cells import Row, at, filled, folded, is_name, is_number, shown

LABEL = r"(class|label|target|species)(es|s|[ _.-]?(id|label|name))?|[种分物]类|类别?|物种|标签"
_UNIT = re.compile(r"[(\[（].*|\d[\d.,]* ?\D{1,3}")  # such as (mm), or 1.2mm


def find(head: dict[int, Row], numeric: list[int], header: bool | None, label: object) -> int:
    """The number of the fullest row of names above the first whole row of numbers, or 0 if there is none."""
    if header is False:
        return 0
    if len(top := head[min(head)]) > 2 and list(map(cells.text, top)) == ["", *map(str, range(len(top) - 1))]:
        return min(head)  # as pandas names columns
    samples = [n for n, row in head.items() if any(map(is_number, at(row, numeric))) or not numeric]
    width = Counter(len(filled(head[number])) for number in samples).most_common(1)[0][0]
    first = next(number for number in samples if len(filled(head[number])) >= width)
    # No header has more names than there are columns; a longer row is a title that was cut up.
    most = max(len(filled(head[number])) for number in samples if number >= first)
    names = {
        number: min(most, len({cell for cell in row if is_name(cell) and not _UNIT.fullmatch(str(cell))}))
        for number, row in head.items()
        if number < first and sum(map(is_name, at(row, numeric))) > sum(map(is_number, at(row, numeric)))
    }
    best = max(reversed(names), key=names.__getitem__, default=0)
    if best and (names[best] > 1 or len(numeric) == 1 or len(filled(head[best])) >= width):
        return best
    below = [row for number, row in head.items() if number > first]
    return first if header or _is_header(first, head[first], below, label) else 0


def _is_header(number: int, row: Row, below: list[Row], label: object) -> bool:
    """For a row like the rest: numbers above numbers, as in "2023, 2024, class", or words above words."""
    new: dict[str, bool] = {}  # for each word that its column lacks, whether that is odd there
    for place, cell in enumerate(row):
        others = [folded(other[place]) for other in below if other[place:] and other[place] != ""]
        if cell != "" and others and folded(cell) not in others:
            if is_number(cell) and all(map(is_name, others)):
                return True
            is_odd = 2 * len(set(others)) <= len(others) or all(map(is_number, others))
            new |= {folded(cell): is_odd} if is_name(cell) else {}
    numbers = [cells.either_number(cell, ".") or 0 for cell in row if is_number(cell)]
    is_named = any(re.fullmatch(LABEL, word) or word == folded(str(label)) for word in new)
    if is_named or (not numbers and (len(new) == len(filled(row)) or not below)):
        return True
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    is_ruler = len(numbers) > 2 and len(steps) == 1 and all(step and step % 1 == 0 for step in steps)
    if any(new.values()) or (is_ruler and not any(map(is_name, row))):
        message = _("Row {row} ({cells}) may be a header or a sample. Give header=True or header=False.")
        raise ValueError(message.format(row=number, cells=shown(row)))
    return False


def joined(upper: Row, lower: Row) -> Row:
    """Two rows as one header. If the upper has gaps, it names groups, and the lower names the columns."""
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    grouped = any(high == "" != low for high, low in pairs)
    return [low if grouped and low != "" and not _UNIT.fullmatch(str(low)) else high for high, low in pairs]
