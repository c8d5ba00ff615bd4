"""Cells and columns that cannot be used, and the ways on that lose least."""

from typing import Any

import numpy as np

from nnkit._input.labels import MOST_CLASSES
from nnkit._models.model import Array
from nnkit._text import _, listed, quoted
from nnkit.datasets._reader.columns import Column, Table
from nnkit.datasets._reader.values import Values


def usable_rows(
    table: Table, features: list[Values], targets: list[Values], ignore: list[str], blanks: Any, skip: bool
) -> tuple[Array, Array]:
    """Which rows can be used, and which have their targets. What stands in the way becomes a doubt."""
    for column in (target.column for target in targets if target.column.is_free_text(MOST_CLASSES)):
        message = _("{column!r} ({cells}) holds neither numbers nor classes that repeat. "
                    "Write its numbers without units, or give another label.")  # fmt: skip
        table.doubts.append(message.format(column=column.name, cells=listed([*column.counts][:3], 2)))
    if wordy := [feature.column for feature in features if feature.column.is_free_text()]:
        ignore += [column.name for column in wordy if column.name not in ignore]
        message = _("These columns are dates, or text with too many different values to be features: "
                    "{columns}. Write them as numbers, or give ignore={ignore}.")  # fmt: skip
        shown = ", ".join(f"{column.name!r} ({listed([*column.counts][:3], 2)})" for column in wordy)
        table.doubts.append(message.format(columns=shown, ignore=ignore))
    features = [feature for feature in features if feature.column not in wordy]
    everyone = np.ones(len(table.row_numbers), dtype=bool)
    labelled = ~np.all([target.blank for target in targets], axis=0) if targets else everyone
    bad = {it.column: it.bad for it in features} | {t.column: t.bad | (t.blank & labelled) for t in targets}
    blank = {it.column: it.blank for it in features if blanks is None or it.blank.all()}
    spoilt = np.any([~everyone, *bad.values(), *blank.values()], axis=0)
    if spoilt.any() and (not skip or spoilt.all()):
        for faults in (bad, blank):
            left = [feature.column for feature in features if feature.column.name not in ignore]
            if found := {
                column: at for column, at in faults.items() if at.any() and column.name not in ignore
            }:
                table.doubts.append(_ways_on(table, found, faults is blank, left, ignore, spoilt))
    elif rows := [table.row_numbers[index] for index in np.flatnonzero(spoilt)]:
        message = _("Left out: rows with a missing or unusable value ({count:,}): {rows}.")
        table.notes.append(message.format(count=len(rows), rows=listed(rows)))
    return ~spoilt, labelled


def _ways_on(
    table: Table,
    faults: dict[Column, Array],
    are_blanks: bool,
    features: list[Column],
    ignore: list[str],
    spoilt: Array,
) -> str:
    """The first fault, and each remedy that would work, by the share of the data that it loses."""
    column = min(faults, key=lambda column: faults[column].argmax())
    index, worst = int(faults[column].argmax()), max(at.mean() for at in faults.values())
    unusable = _("{cell} is {value}, which is not a usable value.")
    empty = _("{cell} is empty, or is a formula that was never calculated.")
    cause = empty if column.cells[index] == "" else unusable
    ways, names = {}, [column.name for column in faults]
    if are_blanks and worst < 1:
        ways[_("blanks='median' or blanks=0 to fill such cells")] = max(worst - 0.5, 0)
    if can_ignore := set(faults) < set(features):
        ways[_("ignore={ignore} to do without such columns")] = len(faults) / len(features) * (1 - worst)
    if not spoilt.all() and (are_blanks or worst < 0.2 or not can_ignore):  # or else the column is at fault
        ways[_("skip_bad_rows=True to leave out such rows ({count:,} of {total:,})")] = spoilt.mean()
    advice = _("; or ").join(sorted(ways, key=ways.__getitem__))
    advice = advice.format(ignore=ignore + names, count=spoilt.sum(), total=len(spoilt))
    ignore += names * advice.startswith("ignore")
    cause = cause.format(cell=table.address(column, index), value=quoted(column.cells[index]))
    remedy = _("Correct it, or give {ways}.").format(ways=advice) if ways else _("Correct it.")
    return f"{cause} {remedy}"
