"""Cells and columns that cannot be used, and the ways on that lose least."""

import numpy as np

from nnkit._models.model import Array
from nnkit._text import _, listed
from nnkit.datasets._reader.columns import Column, Table


def usable_rows(table: Table, features: list[Column], targets: list[Column], fill: bool, skip: bool) -> Array:
    """Those with no bad cell, and no blank that stays. Unless the others are skipped, they become a doubt."""
    most_bad = np.inf if skip else max(1, len(table.row_numbers) / 5)
    if unfit := [it for it in features if (it.bad | it.blank).all() or it.bad.sum() > most_bad]:
        table.ignored += [column.name for column in unfit]
        message = _("Neither numbers nor a few words that recur. Correct them, or give ignore={all}:")
        table.doubts += [message.format(all=table.ignored), *map(Column.glimpse, unfit)]
    features = [it for it in features if it.name not in table.ignored]
    unlabelled = np.all([it.blank for it in targets], axis=0)  # and not just one of two targets missing
    bad = {it: it.bad for it in features} | {it: it.bad | (it.blank & ~unlabelled) for it in targets}
    blank = {it: it.blank for it in features if not fill}
    spoilt = np.any([np.zeros(len(table.row_numbers)), *bad.values(), *blank.values()], axis=0)
    if spoilt.all() or not skip:
        _ask(table, bad, False, features, spoilt)
        _ask(table, blank, True, [it for it in features if it.name not in table.ignored], spoilt)
    elif spoilt.any():
        message = _("Left out: rows with a missing or unusable value ({count:,}): {rows}.")
        table.note(message, count=spoilt.sum(), rows=listed(table.row_numbers[spoilt]))
    return ~spoilt


def _ask(table: Table, faults: dict[Column, Array], blank: bool, features: list[Column], rows: Array) -> None:
    """Names the first fault, and each remedy that would work, by the share of the data that it loses."""
    if not (faulty := [it for it in faults if faults[it].any() and it.name not in table.ignored]):
        return
    shares = [faults[column].mean() for column in faulty]
    losses, ignore = {}, table.ignored + [column.name for column in faulty]
    if blank and len(features) > 1:  # a row that lacks its only value has nothing to save
        losses[_("blanks='median' or blanks=0 to fill such cells")] = max(*shares, 0.5) - 0.5
    if set(faulty) < set(features):
        losses[_("ignore={ignore} to do without such columns")] = (len(faulty) - sum(shares)) / len(features)
    if not rows.all():
        losses[_("skip_bad_rows=True to leave out such rows ({count:,} of {total:,})")] = rows.mean()
    ways = _("; or ").join(sorted(losses, key=losses.__getitem__)) or _("another label")
    ways = ways.format(ignore=ignore, count=rows.sum(), total=len(rows))
    table.ignored = ignore if ways.startswith("ignore") else table.ignored
    message = _("{cell} is {value}, which is not a usable number or class. Correct it, or give {ways}.")
    if faulty[0].cells[faults[faulty[0]]][0] == "":
        message = _("{cell} is empty, or is a formula that was never calculated. Correct it, or give {ways}.")
    table.ask_about(faulty[0], faults[faulty[0]], message, ways=ways)
