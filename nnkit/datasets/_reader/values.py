"""Turning columns of cells into features and labels."""

import re
from collections import Counter
from contextlib import suppress
from itertools import pairwise

import numpy as np

from nnkit._text import _, listed, quoted
from nnkit.datasets._reader import cells
from nnkit.datasets._reader.cells import folded
from nnkit.datasets._reader.table import Column, Table


def decimal_mark(columns: list[Column], table: Table, separator: str | None) -> str:
    """1,24 and 0.125 each have one reading. Cells like them decide how 1,234 or 1.234 is read."""
    written = "\n".join(
        "\n".join(cell for cell in column.cells if isinstance(cell, str)) for column in columns
    )
    if "," not in written and separator != ";":
        return "."
    grouped = r"[-+−]?[1-9]\d{0,2}[.,]\d{3}%?$"
    if not (doubtful := re.search(f"(?m)^{grouped}", written)):
        return "," if written.count(",") > written.count(".") else "."
    clear = (found[0] for found in re.finditer(rf"(?m)^(?!{grouped}).*[.,].*$", written))
    marks = {
        mark
        for cell, _n in zip(clear, range(1000), strict=False)
        for mark in ".,"
        if cells.number(cell, mark) is not None
    }
    if len(marks) != 1:
        column = next(column for column in columns if doubtful[0] in column.cells)
        message = _("{cell} is {value}, which can be read in two ways. Give decimal='.' or decimal=','.")
        raise ValueError(
            message.format(
                cell=address(table, column, column.cells.index(doubtful[0])), value=quoted(doubtful[0])
            )
        )
    return marks.pop()


def address(table: Table, column: Column, index: int) -> str:
    message = _("Cell {letter}{row} (row {row}, {column})")
    return message.format(letter=column.letter, row=table.row_numbers[index], column=quoted(column.name))


def numbers(column: Column, mark: str) -> np.ndarray:
    """The column as floats, with NaN for each cell that is no number."""
    written = [cell for cell in column.cells if isinstance(cell, str)]
    joined = "\n".join(written)
    if not re.search(rf"[^-+\deE\n{mark}]", joined) and len(written) in (0, len(column.cells)):
        with suppress(ValueError):  # NumPy reads plain numbers ten times as fast
            plain = np.array(joined.replace(",", ".").split("\n") if written else column.cells, dtype=float)
            if len(plain) == len(column.cells):
                return plain
    return np.array([cells.either_number(cell, mark) for cell in column.cells], dtype=float)


def labels(column: Column, table: Table, fill: bool | None, match_case: bool) -> list[str]:
    """Each row's label as text, or "" if it has none."""
    texts = list(map(cells.text, column.cells))
    if unsure := _marks_for_unknown(set(texts)):
        table.notes.append(
            _("Taken as unlabelled: rows labelled {marks}.").format(marks=listed(sorted(unsure)))
        )
    if fill is None and _only_on_first_rows(texts):
        message = _(
            "In {column}, each label stands only on the first row of its group, as after merged cells. Give "
            "fill_labels=True to copy it down, or fill_labels=False if the other rows are to be classified."
        )
        raise ValueError(message.format(column=quoted(column.name)))
    if fill:
        for index in range(1, len(texts)):
            texts[index] = texts[index] or texts[index - 1]
    texts = ["" if text in unsure else text for text in texts]
    return texts if match_case else _one_spelling(texts, table)


def _marks_for_unknown(labels: set[str]) -> set[str]:
    """Question marks; and among labels that are numbers, also NA and the like."""
    marks = {
        label for label in labels if re.fullmatch(r"(?i)[?？-]+|n/?a|nan|unknown|未知|待[定测判]", label)
    }
    others = labels - marks - {""}
    return (
        marks
        if others and all(map(cells.is_number, others))
        else {mark for mark in marks if not mark.strip("?？")}
    )


def _only_on_first_rows(texts: list[str]) -> bool:
    given = list(filter(None, texts))
    if not texts[0] or len(given) == len(texts) or any(a and a == b for a, b in pairwise(texts)):
        return False
    groups = sum(bool(a) and not b for a, b in pairwise(texts))
    return len(set(given)) == len(given) or (groups > 1 and 2 * groups > len(given))


def _one_spelling(texts: list[str], table: Table) -> list[str]:
    """Labels that differ only in letter case take their commonest spelling."""
    spellings = [text for text, _count in Counter(filter(None, texts)).most_common()]
    usual = {folded(text): text for text in reversed(spellings)}
    changed = {text: usual[folded(text)] for text in spellings if usual[folded(text)] != text}
    if changed:
        message = _("Read {spellings} as {usual}. Give match_case=True if they are different classes.")
        table.notes.append(message.format(spellings=listed(changed), usual=listed(changed.values())))
    return [changed.get(text, text) for text in texts]


def typed(texts: list[str], mark: str) -> np.ndarray:
    """Labels as numbers if all of them are, unless a leading zero marks them as codes."""
    values = {text: cells.either_number(text, mark) for text in set(texts)}
    if not texts or any(
        value is None or abs(value) > 1e15 or re.match(r"0\d", text) for text, value in values.items()
    ):
        return np.array(texts, dtype=str)
    y = np.array([values[text] for text in texts], dtype=float)
    return y if (y % 1).any() else y.astype(int)
