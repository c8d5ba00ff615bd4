"""Which columns are targets, which name the rows, and which are features."""

import re
from typing import Any

import numpy as np

from nnkit._input.labels import FEW, SURELY_CLASSES
from nnkit._text import _, listed
from nnkit.datasets._reader import cells
from nnkit.datasets._reader.columns import LABEL, Column, Table

_LAST_LABEL = "category|type|group|品种|类型"  # anywhere but last, these as often head a feature
_ID = r"(.*[ _.-])?id|no\.|nr\.?|#|index|idx|unnamed:.0|.*([序编学行]号|[一-鿿]id)|样[本品]号"
_ID_PERHAPS = rf"{_ID}|(.*[ _.-])?(no\.?|number|name)|row(names)?|sample|specimen|obs|.*号|姓名|名称|样[本品]"
_TIME = "year|month|day|date|time|年份?|月份?|日期|时间"
_NO_NAME = r"|.{60,}|\W?[\d.,]+ ?\D{0,4}"  # nothing, prose, or such as 12mm and <5


def assign(table: Table, label: Any, features: Any, ignore: Any) -> tuple[list[Column], list[Column], Any]:
    """The features, the targets, and the column that names the rows, if any does."""
    ignored, chosen = _named("ignore", ignore, table), _named("features", features, table)
    table.ignored += [column.name for column in ignored]
    targets = [] if label is False or str(label) == "auto" else _named("label", label, table)
    others = [column for column in table.columns if column not in chosen + targets]
    namers = [column for column in others if _names_rows(column, table)]
    free = [column for column in others if column not in ignored + namers]
    if str(label) == "auto" and len(chosen + free) > 1:
        targets = _evident_label(free, table)
    if not (kept := [column for column in chosen or free if column not in targets + ignored]):
        message = _("No column is left to be a feature. Give features=[...], or label=None for a series.")
        raise ValueError(message)

    is_curve = not targets and len(kept) == 2
    if not chosen and is_curve and kept[0].never_repeats and kept[0].is_headed(_TIME):
        namers.append(kept.pop(0))
    if not chosen and not is_curve and len(kept) > 1 and _may_number_rows(kept[0], table):
        table.ignored.append(kept[0].name)
        message = _("{name!r} may only number the rows. If so, give ignore={ignore}; if not, features={all}.")
        table.ask(message, name=kept[0].name, ignore=table.ignored, all=[column.name for column in kept])
    if naming := [column.name for column in namers if column not in ignored]:
        message = _("Left out: {columns}, which numbers or names the rows. To keep it, give features=[...].")
        table.note(message, columns=listed(naming))
    unused = [column for column in others if column.never_repeats and column not in kept + targets]
    namers += [column for column in unused if column.is_headed(_TIME) or _may_number_rows(column, table)]
    return kept, targets, min(namers, key=lambda column: column.holds_numbers, default=None)


def _named(option: str, wanted: Any, table: Table) -> list[Column]:
    items = [] if wanted is None else list(wanted) if np.ndim(wanted) else [wanted]
    empty = [item for item in items if cells.folded(str(item)) in map(cells.folded, table.empty)]
    if empty and option != "ignore":
        raise ValueError(_no_values(empty[0]))
    names = [column.name for column in table.columns]
    return [table.columns[cells.position(option, item, names)] for item in items if item not in empty]


def _no_values(name: str) -> str:
    message = _("{name!r} has no stored values. If it holds formulas, open the file in Excel and save it.")
    return message.format(name=name)


def _names_rows(column: Column, table: Table) -> bool:
    """Beyond real doubt: it never repeats, and its heading or its kind of values says so."""
    is_first = column is table.columns[0]
    if not column.never_repeats or column.is_headed(LABEL):
        return False
    if column.holds_numbers:
        heading = _ID_PERHAPS if [*column.values[:3]] == [1, 2, 3] else _ID
        is_index = [it for it in table.columns if not it.heading] == [column] != table.columns  # R's, pandas'
        return (is_first and is_index) or (column.holds_whole_numbers and column.is_headed(heading))
    are_names = is_first and not any(re.fullmatch(_NO_NAME, cells.text(cell)) for cell in column.cells)
    return are_names or column.holds_dates or column.is_headed(_ID_PERHAPS)


def _may_number_rows(column: Column, table: Table) -> bool:
    """Whole numbers that never repeat, and leave few gaps or look like long codes."""
    if not (column.never_repeats and len(column.counts) > 3 and column.holds_whole_numbers):
        return False
    low, high = np.nanmin(column.values), np.nanmax(column.values)
    are_close = high < low + 1.25 * len(column.cells) or 10**6 <= low < high < 1.1 * low
    return column.is_headed(_ID_PERHAPS) or (are_close and column is table.columns[0])


def _evident_label(columns: list[Column], table: Table) -> list[Column]:
    """The column whose heading says so, or the last if no other could hold classes."""
    last = columns[-1:]
    headed = [it for it in columns if it.is_headed(LABEL)] + [it for it in last if it.is_headed(_LAST_LABEL)]
    if len(headed) == 1:
        return headed
    if not (headed or table.empty):
        able = [column for column in columns if _could_hold_classes(column, SURELY_CLASSES)]
        if able == last and all(2 * column.counts.total() > len(column.cells) for column in able):
            return able
        if not able and not _could_hold_classes(last[0], FEW):
            return []
    question = _("Which column is to be predicted? Name it with label=..., or give label=None if none is.")
    glimpses = [*map(Column.glimpse, table.columns), *map(_no_values, table.empty)]
    raise ValueError("\n".join([question, *glimpses]))


def _could_hold_classes(column: Column, most_numbers: int) -> bool:
    count, rows = len(column.counts), column.counts.total()
    if column.holds_numbers:
        return 1 < count <= min(most_numbers, rows / 2) and column.holds_whole_numbers
    return 1 < count <= 0.75 * rows and not column.holds_dates
