"""Which columns are targets, which name the rows, and which are features."""

import re
from typing import Any, NamedTuple

import numpy as np

from nnkit._input.labels import FEW, SURELY_CLASSES
from nnkit._text import _, listed
from nnkit.datasets._reader import cells
from nnkit.datasets._reader.columns import Column, Table
from nnkit.datasets._reader.header import LABEL

_LAST_LABEL = "category|type|group|品种|类型"  # anywhere but last, these as often head a feature
_ID = r"(.*[ _.-])?id|no\.|nr\.?|#|index|idx|unnamed:.0|.*([序编学行]号|[一-鿿]id)|样[本品]号"
_ID_PERHAPS = r"(.*[ _.-])?(no\.?|number|name)|row(names)?|sample|specimen|obs|.*号|姓名|名称|样[本品]"
_TIME = "year|month|day|date|time|年份?|月份?|日期|时间"
_NO_NAME = re.compile(r"|.{60,}|[^\w\s]?[\d.,]+ ?\D{0,4}")  # nothing, prose, or such as 12mm and $1,200


class Roles(NamedTuple):
    targets: list[Column]
    features: list[Column]
    namer: Column | None
    ignore: list[str]  # what any further advice must go on ignoring


def assign(table: Table, label: Any, features: Any, ignore: Any) -> Roles:
    ignored, chosen = _named("ignore", ignore, table), _named("features", features, table)
    targets = [] if label is False or str(label) == "auto" else _named("label", label, table)
    namers = [c for c in table.columns if c not in chosen + targets and _names_rows(c, table)]
    free = [c for c in table.columns if c not in chosen + targets + ignored + namers]
    if str(label) == "auto" and len(chosen + free) > 1:
        targets = _evident_label(free, table)
    kept = [column for column in chosen or free if column not in targets + ignored]
    if not (chosen or targets) and len(kept) == 2 and kept[0].never_repeats and kept[0].is_headed(_TIME):
        namers.append(kept.pop(0))  # a series, by the year
    if not kept:
        raise ValueError(_("No column is left to be a feature. List the measurements in features=[...]."))
    if naming := [column.name for column in namers if column not in ignored]:
        message = _("Left out: {columns}, which numbers or names the rows. To keep it, give features=[...].")
        table.notes.append(message.format(columns=listed(naming)))
    if unwanted := [c.name for c in table.columns if c not in targets + kept and c.name not in naming]:
        table.notes.append(_("Left out: {columns}, as you asked.").format(columns=listed(unwanted)))
    namers += [column for column in ignored if _may_number_rows(column, table)]
    names = [column.name for column in ignored]
    if not chosen and len(kept) > (1 if targets else 2) and _may_number_rows(kept[0], table):
        message = _("{column!r} may only number the rows. If so, give ignore={ignore}. "
                    "If it is a measurement, give features={features}.")  # fmt: skip
        names, everything = [*names, kept[0].name], [column.name for column in kept]
        table.doubts.append(message.format(column=kept[0].name, ignore=names, features=everything))
    return Roles(targets, kept, min(namers, key=lambda column: column.holds_numbers, default=None), names)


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
        is_index = is_first and not column.heading and table.columns[-1].heading  # as pandas and R write it
        counts_up = column.is_headed(_ID_PERHAPS) and column.whole_numbers[:3] == [1, 2, 3]
        return bool(column.whole_numbers and (is_index or counts_up or column.is_headed(_ID)))
    are_names = is_first and not any(_NO_NAME.fullmatch(cells.text(cell)) for cell in column.cells)
    return are_names or column.holds_dates or column.is_headed(f"{_ID}|{_ID_PERHAPS}")


def _may_number_rows(column: Column, table: Table) -> bool:
    is_named, is_first = column.is_headed(_ID_PERHAPS), column is table.columns[0]
    if not ((is_named or is_first) and column.never_repeats and len(column.whole_numbers) > 3):
        return False
    low, high = min(column.whole_numbers), max(column.whole_numbers)
    return is_named or high - low < 1.25 * len(column.cells) or 10**6 <= low < high < 1.1 * low


def _evident_label(columns: list[Column], table: Table) -> list[Column]:
    """The column whose heading says so, or the last if no other could hold classes."""
    last = columns[-1:]
    headed = [c for c in columns if c.is_headed(LABEL) or ([c] == last and c.is_headed(_LAST_LABEL))]
    able = [column for column in columns if _could_hold_classes(column, SURELY_CLASSES)]
    if len(headed) == 1:
        return headed
    if not (headed or table.empty):
        if able == last and all(2 * column.counts.total() > len(column.cells) for column in last):
            return last
        if not able and not _could_hold_classes(last[0], FEW):
            return []
    question = _("Which column is to be predicted? Name it with label=..., or give label=None if none is.")
    glimpses = [f"  {column.name!r}: {cells.shown([*column.counts][:5])}" for column in table.columns]
    raise ValueError("\n".join([question, *glimpses, *map(_no_values, table.empty)]))


def _could_hold_classes(column: Column, most_numbers: int) -> bool:
    count, rows = len(column.counts), column.counts.total()
    if column.holds_numbers:
        return 1 < count <= min(most_numbers, rows / 2) and bool(column.whole_numbers)
    return 1 < count <= 0.75 * rows and not column.holds_dates
