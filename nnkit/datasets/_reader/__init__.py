"""`read`: from a user's file to a Dataset. docs/your-data.md states the rules."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nnkit._input import options, samples
from nnkit._text import _, listed, quoted
from nnkit.datasets._reader import cells, roles, values
from nnkit.datasets._reader.sheets import open_sheet
from nnkit.datasets._reader.table import Column, Table, find_table
from nnkit.datasets.dataset import Dataset

Columns = Sequence[str | int] | str | int | None
LONGEST_LABEL = 200  # letters; NumPy gives every label the room of the longest


@options.known_keywords
def read(
    path: str | os.PathLike[str],
    label: str | int | None = "auto",
    *,
    features: Columns = None,
    ignore: Columns = None,
    skip_bad_rows: bool = False,
    fill_labels: bool | None = None,
    match_case: bool = False,
    sheet: str | int | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Dataset:
    """A table from a CSV, text or Excel file, with one sample a row. Show the result to see what was read.

    Columns are given by name, or by position from 0. `label=None` reads a table that has no labels.
    """
    if not isinstance(path, str | os.PathLike):
        raise ValueError(
            _("path is {value}. Give a file's name, in quotation marks.").format(value=quoted(path))
        )
    for name, value in {
        "header": header,
        "fill_labels": fill_labels,
        "skip_bad_rows": skip_bad_rows,
        "match_case": match_case,
    }.items():
        options.flag(name, False if value is None else value)
    for name, text in {"separator": separator, "encoding": encoding}.items():
        options.instance(name, text or "", str, "';'" if name == "separator" else "'gbk'")
    file = Path(path).expanduser()
    grid = open_sheet(file, sheet, separator, encoding)
    table = find_table(grid, header, label)
    target, columns, identifier = roles.assign(table, label, features, ignore)
    _refuse_text(columns, table)
    mark = (
        options.one_of("decimal", decimal, (".", ","))
        if decimal
        else values.decimal_mark(columns, table, grid.separator)
    )
    X = np.column_stack([values.numbers(column, mark) for column in columns])
    bad = {column: ~np.isfinite(numbers) for column, numbers in zip(columns, X.T, strict=True)}
    texts = [""] * len(X)
    if target is not None:
        texts = values.labels(target, table, fill_labels, match_case)
        bad[target] = np.array(
            [len(text) > LONGEST_LABEL or bool(re.fullmatch(r"#(N/A|[A-Z0/]+[!?])", text)) for text in texts]
        )
        if grid.separator == " " and roles.holds_numbers(target) and fill_labels is None:
            _refuse_short_rows(target, table)
    good = _good_rows(bad, table, skip_bad_rows)
    known = good & (np.array([text != "" for text in texts]) | (target is None))
    y = values.typed([text for text, kept in zip(texts, known, strict=True) if kept], mark)
    if target is not None:
        _note_copies_of_the_label(columns, X[known], y, table)
    return Dataset(
        file.name,
        samples.frozen(X[known]),
        None if target is None else samples.frozen(y),
        _distinct_names(columns),
        samples.frozen(X[good & ~known]),
        label_name=target.name if target else "",
        unknown_names=[
            _row_name(table, identifier, index) for index in np.flatnonzero(good & ~known).tolist()
        ],
        notes=table.notes,
    )


def _refuse_text(columns: list[Column], table: Table) -> None:
    if text := [column for column in columns if not roles.holds_numbers(column)]:
        index = next(at for at, cell in enumerate(text[0].cells) if cell != "" and not cells.is_number(cell))
        message = _(
            "{cell} is {value}, and that column is text, but features must be numbers. "
            "Write it as numbers, leave it out with ignore=[{names}], or make it the label with label=..."
        )
        names = ", ".join(repr(column.name) for column in text[:12])
        raise ValueError(
            message.format(
                cell=values.address(table, text[0], index), value=quoted(text[0].cells[index]), names=names
            )
        )


def _refuse_short_rows(target: Column, table: Table) -> None:
    """Between spaces, a missing value leaves no trace: a number for a label moves up into its place."""
    if "" in target.cells:
        message = _(
            "Row {row} is one value short. If it lacks only its label, give fill_labels=False; "
            "otherwise write ? for the missing value."
        )
        raise ValueError(message.format(row=table.row_numbers[target.cells.index("")]))


def _good_rows(bad: dict[Column, np.ndarray], table: Table, skip: bool) -> np.ndarray:
    spoilt = np.any(list(bad.values()), axis=0)
    rows = [table.row_numbers[index] for index in np.flatnonzero(spoilt)]
    if rows and (not skip or spoilt.all()):
        index = int(spoilt.argmax())
        column = next(column for column in bad if bad[column][index])
        cause = (
            _("{cell} is empty, or is a formula that was never calculated.")
            if column.cells[index] == ""
            else _("{cell} is {value}, which is not a usable value.")
        ).format(cell=values.address(table, column, index), value=quoted(column.cells[index]))
        remedy = (
            _("Every row has such a cell. Correct them, or leave columns out with ignore=[...].")
            if spoilt.all()
            else _("Correct it, or give skip_bad_rows=True to leave out such rows ({count:,} of {total:,}).")
        )
        raise ValueError(f"{cause} {remedy.format(count=len(rows), total=len(spoilt))}")
    if rows:
        message = _("Left out: rows with a missing or unusable value ({count:,}): {rows}.")
        table.notes.append(message.format(count=len(rows), rows=listed(rows)))
    return ~spoilt


def _note_copies_of_the_label(columns: list[Column], X: np.ndarray, y: np.ndarray, table: Table) -> None:
    _classes, first, numbers = np.unique(y, return_index=True, return_inverse=True)
    if len(y) >= 3 * len(first) > 3:
        copies = (X[first][numbers] == X).all(axis=0) & (X[0] != X).any(axis=0)
        if names := [column.name for column, is_copy in zip(columns, copies, strict=True) if is_copy]:
            message = _(
                "{columns} never varies within a class. If it only repeats the label, give ignore=[...]."
            )
            table.notes.append(message.format(columns=listed(names)))


def _distinct_names(columns: list[Column]) -> list[str]:
    names = [column.name for column in columns]
    return [
        f"{column.name} ({column.letter})" if names.count(column.name) > 1 else column.name
        for column in columns
    ]


def _row_name(table: Table, identifier: Column | None, index: int) -> str:
    name = _("row {row}").format(row=table.row_numbers[index])
    if identifier is None or identifier.cells[index] == "":
        return name
    return f"{name} ({identifier.heading} {cells.text(identifier.cells[index])})".replace("( ", "(")
