"""What one cell of a user's table holds: a number, a word, or a mark for something missing."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from nnkit._input import options
from nnkit._text import _, listed, quoted

Cell = str | float  # a float only where a workbook stored one

_NUMBER = re.compile(r"[-+]?((\d+|[1-9]\d{0,2}([, '’]\d{3})+)(\.\d*)?|\.\d+)([eE][-+]?\d+| ?%)?")
_SWAP_MARKS = str.maketrans(".,", ",.")
UNKNOWN = re.compile(r"(?i)[?？]+|unknown|未知|待[定测判]")
_MISSING = re.compile(rf"{UNKNOWN.pattern}|[\W_]*|n/?a|nan|null|none|missing|n\.d\.|缺[考失测]")
_FAILED = re.compile(r"#(N/A|[A-Z0/]+[!?])|[-+]?[Ii]nf(inity)?")


def text(cell: Cell) -> str:
    """The cell as a spreadsheet shows it, with single spaces."""
    return " ".join(cell.split()) if isinstance(cell, str) else repr(cell).removesuffix(".0")


def folded(cell: Cell) -> str:
    """A form in which names that differ only in case, spaces or full-width letters are equal."""
    return unicodedata.normalize("NFKC", text(cell)).casefold()


def number(cell: Cell, decimal: str = ".") -> float | None:
    """The cell's value; infinite after a failed calculation. `decimal` decides such as 1,234."""
    if not isinstance(cell, str):
        return cell
    plain = cell.replace(",", ".")
    if plain.removeprefix("-").replace(".", "", 1).isdecimal() and (decimal in cell or plain[-4:-3] != "."):
        return float(plain)  # most cells, and far quicker
    written = unicodedata.normalize("NFKC", cell).replace("−", "-").removeprefix("'").strip("$€£¥ ")
    for reading in [written, written.translate(_SWAP_MARKS)][:: 1 if decimal == "." else -1]:
        if _NUMBER.fullmatch(reading):
            return float(re.sub("[, '’]", "", reading).replace("%", "e-2"))
    return math.inf if _FAILED.fullmatch(cell) else None


def word(cell: Cell) -> str:
    """The folded text, unless it is such as `?` or `NA`."""
    return "" if _MISSING.fullmatch(text(cell)) else folded(cell)


def shown(row: Iterable[Cell]) -> str:
    return listed(filter(None, map(text, row)), most=4)


def position(option: str, wanted: Any, names: list[str]) -> int:
    """Where a column or a sheet stands, given its name in any letter case, or its position from 0."""
    for alike in (str, folded) if isinstance(wanted, str) else ():
        if alike(wanted) in map(alike, names):
            return list(map(alike, names)).index(alike(wanted))
    if options.is_number(wanted) and wanted in range(-len(names), len(names)):
        return int(wanted) % len(names)
    message = _("{option} is {wanted}, which is not in the file. Give one of {names}, or a position from 0.")
    raise ValueError(message.format(option=option, wanted=quoted(wanted), names=listed(names, 30)))
