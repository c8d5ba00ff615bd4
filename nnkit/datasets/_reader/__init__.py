"""`read`: from a user's file to a Dataset. It works out the layout, and asks about the meaning."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nnkit._input import options, samples
from nnkit._text import _, quoted
from nnkit.datasets._reader import gaps, roles, values
from nnkit.datasets._reader.layout import find_table
from nnkit.datasets._reader.sheets import open_sheet
from nnkit.datasets.dataset import Dataset

Columns = Sequence[str | int] | str | int | None


@options.known_keywords
def read(
    path: str | os.PathLike[str],
    label: Columns = "auto",
    *,
    features: Columns = None,
    ignore: Columns = None,
    blanks: float | str | None = None,
    skip_bad_rows: bool = False,
    fill_labels: bool | None = None,
    match_case: bool | None = None,
    sheet: str | int | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Dataset:
    """A table from a CSV, text or Excel file, with one sample a row. Show the result to see what was read.

    Columns are given by name, or by position from 0. `label=None` reads a table that has no labels.
    `blanks=0` or `blanks="median"` fills the features' empty cells.
    """
    options.instance("path", "" if isinstance(path, os.PathLike) else path, str, "'mine.xlsx'")
    flags = {"header": header, "fill_labels": fill_labels, "match_case": match_case}
    for name, value in (flags | {"skip_bad_rows": skip_bad_rows}).items():
        options.flag(name, False if value is None else value)
    options.instance("separator", separator or "", str, "';'")
    options.instance("encoding", encoding or "", str, "'gbk'")
    if blanks not in (None, "median") and not options.is_number(blanks):
        raise ValueError(_("blanks is {value}. Give a number, or 'median'.").format(value=quoted(blanks)))

    table = find_table(open_sheet(file := Path(path).expanduser(), sheet, separator, encoding), header)
    inputs, targets, namer = roles.assign(table, label, features, ignore)
    for column in targets:
        values.fill_down(column, table, fill_labels)
    values.read_decimals(inputs + targets, table, decimal)
    values.read_words(inputs, targets, table, match_case)
    usable = gaps.usable_rows(table, inputs, targets, blanks is not None, skip_bad_rows)
    if table.doubts:
        raise ValueError("\n".join(table.doubts))

    found = values.as_features(inputs, usable, blanks, table)
    X = np.column_stack(list(found.values())).astype(float, copy=False)
    labelled = ~targets[0].blank if targets else usable
    known, unknown = np.flatnonzero(usable & labelled), np.flatnonzero(usable & ~labelled)
    return Dataset(
        file.name,
        samples.frozen(X[known]),
        values.as_labels(targets, known) if targets else None,
        list(found),
        samples.frozen(X[unknown]),
        label_name=", ".join(column.name for column in targets),
        row_names=[table.row_name(namer, index) for index in known.tolist()],
        unknown_names=[table.row_name(namer, index, in_full=True) for index in unknown.tolist()],
        notes=table.notes,
        target_names=[column.name for column in targets],
    )
