"""Which column is the label, which are IDs, and which are features."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from nnkit._input.labels import FEW
from nnkit._text import _, listed, quoted
from nnkit.datasets._reader import cells
from nnkit.datasets._reader.cells import folded, is_number
from nnkit.datasets._reader.header import LABEL_NAME
from nnkit.datasets._reader.table import ROWS_JUDGED, Column, Table

_ID_NAME = re.compile(
    r"(.*[ _.-])?(id|no|nr)\.?|#|index|idx|row|unnamed:.0"
    r"|(sample|specimen|student|row|serial).?(id|no|number)|.*([序编学行]号|id号)|样[本品]号|.*[\u4e00-\u9fff]id"
)
_ID_IF_UNIQUE = re.compile(r"name|.*(number|nummer|号)|sample|specimen|probe|obs|姓名|名称|样[本品]")
_DATE = re.compile(r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}")


def assign(
    table: Table, label: Any, features: Any, ignore: Any
) -> tuple[Column | None, list[Column], Column | None]:
    """The label column, the features, and the column that names each row."""
    ignored, chosen = _named("ignore", ignore, table), _named("features", features, table)
    named = None if label is None or label is False or label == "auto" else _named("label", [label], table)[0]
    free = [column for column in table.columns if column not in [*ignored, *chosen, named]]
    ids = [column for column in free if _is_id(column, table)]
    free = [column for column in free if column not in ids]
    spare = [
        column for column in ids if holds_numbers(column) and not _ID_NAME.fullmatch(folded(column.heading))
    ]
    target = _find_label(free, alone=not (chosen or spare)) if label == "auto" else named
    kept = [column for column in chosen or free if column is not target]
    if not kept or (len(kept) == 1 and not (target or chosen) and all(column.heading for column in spare)):
        kept = sorted([*kept, *spare[-1:]], key=table.columns.index)  # as in x = 1, 2, 3, …
    ids = [column for column in ids if column not in kept]
    for column in table.columns:
        if column is not target and column not in kept:
            message = (
                _("Left out: {column}, which numbers or names the rows. To keep it, give features=[...].")
                if column in ids
                else _("Left out: {column}, as you asked.")
            )
            table.notes.append(message.format(column=quoted(column.name)))
    if not kept:
        raise ValueError(_("No column is left to be a feature. List the measurements in features=[...]."))
    return target, kept, ids[0] if ids else None


def _named(option: str, wanted: Any, table: Table) -> list[Column]:
    names = [column.name for column in table.columns]
    many = isinstance(wanted, Sequence) and not isinstance(wanted, str)
    items = () if wanted is None else wanted if many else [wanted]
    return [table.columns[cells.position(option, item, names)] for item in items]


def holds_numbers(column: Column) -> bool:
    """Whether it has more numbers than words. Marks for missing values count as neither."""
    judged = [cell for cell in column.cells if cell != ""][:ROWS_JUDGED]
    return sum(map(is_number, judged)) >= max(1, sum(map(cells.is_name, judged)))


def _whole_numbers(column: Column) -> list[int] | None:
    """Its numbers, if all are whole. Cells that are no numbers are passed over, if they are few."""
    if not holds_numbers(column):
        return None
    numbers = []
    for cell in column.cells:
        if (value := cells.either_number(cell, ".")) is not None:
            if not value.is_integer():
                return None
            numbers.append(int(value))
    return numbers


def _is_id(column: Column, table: Table) -> bool:
    first = column is table.columns[0]
    heading, numbers = folded(column.heading), _whole_numbers(column)
    if LABEL_NAME.fullmatch(heading) or (numbers is None and holds_numbers(column)):
        return False
    if _ID_NAME.fullmatch(heading) or re.search("[a-z]I[Dd]$", column.heading):
        return not LABEL_NAME.match(heading)  # as in class_id
    if first and numbers and max(numbers) >= 5 and all(b in (1, a + 1) for a, b in pairwise([0, *numbers])):
        return True  # even if the count starts again in each class
    filled = [cell for cell in column.cells if cell != ""]
    if len(set(filled)) < len(filled) or 2 * len(filled) <= len(column.cells):
        return False
    unnamed_index = first and not heading and numbers and table.columns[-1].heading  # as pandas writes it
    if unnamed_index or _ID_IF_UNIQUE.fullmatch(heading):
        return True
    if numbers is None:  # codes such as M01, but not measurements with a unit, such as 12mm
        return len(filled) >= 6 and not any(cells.text(cell)[0].isdigit() for cell in filled)
    counts_up = all(later == earlier + 1 for earlier, later in pairwise(numbers))
    if len(numbers) >= 4 and counts_up and (first or numbers[0] in (0, 1)):
        return True
    dense = min(numbers) >= 0 and max(numbers) <= 1.25 * len(numbers)  # row numbers, sorted or thinned since
    written = list(map(cells.text, filled))
    codes = len({(len(text), text[:2]) for text in written}) == 1 and len(written[0]) >= 7
    codes |= len(set(map(len, written))) == 1 and min(written)[0] == "0"
    return first and len(numbers) >= 6 and (dense or codes)


def _find_label(columns: list[Column], alone: bool) -> Column | None:
    """By its heading; else the column of text; else the one with a few repeated whole numbers."""
    found = [
        column
        for column in columns
        if LABEL_NAME.fullmatch(re.sub(r"[ _.-]?id$", "", folded(column.heading)))
    ] or _unnamed_labels(columns, alone)
    if len(found) > 1:
        message = _("The label could be in {columns}. Name it, as in label={last}, or give label=None.")
        names = [column.name for column in found]
        raise ValueError(message.format(columns=listed(names), last=quoted(found[-1].name)))
    return found[0] if found else None


def _unnamed_labels(columns: list[Column], alone: bool) -> list[Column]:
    texts = [column for column in columns if not holds_numbers(column) and not _holds_dates(column)]
    coded = [column for column in columns if _has_few_values(column)]
    closing_y = [column for column in coded if column is columns[-1] and folded(column.heading) == "y"]
    if texts:
        return texts + (coded if all(map(_may_be_remarks, texts)) else closing_y)
    if alone and len(columns) == 1:
        return []
    if len(coded) == 1 and coded[0] not in (columns[0], columns[-1]):
        return [*coded, columns[-1]]  # in the middle, it is as likely to be a feature
    return closing_y or coded


def _holds_dates(column: Column) -> bool:
    return all(_DATE.match(cells.text(cell)) for cell in column.cells if cell != "")


def _may_be_remarks(column: Column) -> bool:
    """Text that is mostly absent, always the same, or never the same."""
    filled = [cell for cell in column.cells if cell != ""]
    return 2 * len(filled) < len(column.cells) or len(set(filled)) in (1, len(filled))


def _has_few_values(column: Column) -> bool:
    numbers = (len(set(column.cells)) <= 2 * FEW and _whole_numbers(column)) or []
    return 1 < len(set(numbers)) <= min(FEW, len(numbers) / 2)
