"""Opening a user's file, text or workbook, as a grid of cells."""

import csv
import io
import math
import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nnkit._text import _, listed, quoted
from nnkit.datasets._reader import cells, separators
from nnkit.datasets._reader.cells import Cell

MOST_BYTES = 100_000_000
MOST_UNPACKED_BYTES = 400_000_000
MOST_CELLS, MOST_COLUMNS = 10_000_000, 2000
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]  # with more, short GBK files pass for Korean
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass
class Sheet:
    """The rows that are not blank, under the numbers that a spreadsheet gives them."""

    rows: dict[int, list[Cell]]
    separator: str | None = None  # of a text file
    notes: list[str] = field(default_factory=list)


def open_sheet(
    path: Path, sheet: str | int | None = None, separator: str | None = None, encoding: str | None = None
) -> Sheet:
    try:
        if (size := path.stat().st_size) > MOST_BYTES:
            message = _("The file has {size:,} bytes; the limit is {most:,}. Save a sample of its rows.")
            raise ValueError(message.format(size=size, most=MOST_BYTES))
        content = path.read_bytes()
    except OSError as error:
        message = _(
            "Cannot open {path}: {reason}. Put the file beside the notebook, and give its name with the "
            'ending. Write a Windows path with an r before it, as in r"C:\\data\\mine.xlsx".'
        )
        raise ValueError(message.format(path=path.absolute(), reason=error.strerror)) from None
    if content.startswith((_ZIP, _OLD_EXCEL)):
        return _from_workbook(content, sheet)
    text, used = decoded(content, encoding)
    found = _from_text(text, separator)
    if used not in ("utf_8", encoding):
        message = _("Read as {encoding} text. If letters look wrong, give another, as in encoding='{other}'.")
        found.notes.append(message.format(encoding=used, other="gbk" if used == "cp1252" else "cp1252"))
    return found


def decoded(content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    from charset_normalizer import from_bytes

    # Columns of short names look like a mess to the library, so none is ruled out for that. It may also rank
    # another reading above valid UTF-8, which never arises by chance.
    readings = () if encoding else from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf)
    best = max(readings, key=lambda reading: "utf_8" in reading.could_be_from_charset, default=None)
    try:
        text = content.decode(encoding) if encoding else best
    except (LookupError, UnicodeError):
        text = None
    if text is None or "\0" in (text := str(text)):
        message = _(
            "The file cannot be read as text. Save it as xlsx, or name its encoding: encoding='big5'."
        )
        raise ValueError(message)
    names = [encoding] if best is None else best.could_be_from_charset
    return text.removeprefix("\ufeff"), "utf_8" if "utf_8" in names else str(names[0])


def _from_text(text: str, separator: str | None) -> Sheet:
    separator, split = separators.split(io.StringIO(text, newline=None).read(), separator)
    rows: list[list[str]] = []
    count = 0
    with suppress(csv.Error):  # a cell that is far too long
        for row in split:
            swallowed = [line for cell in row if "\n" in cell for line in cell.split("\n")[1:]]
            if any(line.count(separator) + line.count("\x1f") >= max(1, len(row) - 1) for line in swallowed):
                break
            rows.append(row)
            check_size(count := count + len(row))
        else:
            return Sheet(_numbered(rows), separator)
    message = _('In row {row}, a quotation mark (") is not closed, so it swallows later rows. Remove it.')
    raise ValueError(message.format(row=len(rows) + 1))


def _numbered(rows: Iterable[list[Any]]) -> dict[int, list[Cell]]:
    kept = {number: row for number, row in enumerate(rows, 1) if row.count("") < len(row)}
    for number in (number for number, row in kept.items() if len(row) > MOST_COLUMNS):
        message = _("Row {row} has over {most:,} columns, the limit. Give each sample a row of its own.")
        raise ValueError(message.format(row=number, most=MOST_COLUMNS))
    return kept


def check_size(count: int) -> None:
    if count > MOST_CELLS:
        message = _("The table spans over {most:,} cells, the limit. Copy a part of it to a new file.")
        raise ValueError(message.format(most=MOST_CELLS))


def _from_workbook(content: bytes, wanted: str | int | None) -> Sheet:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if content.startswith(_ZIP):
            _check_unpacked_size(zipfile.ZipFile(io.BytesIO(content)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        if wanted is not None:
            names = [book.sheet_names[cells.position("sheet", wanted, book.sheet_names)]]
        sheets = {name: _worksheet(book.get_sheet_by_name(name, load_merged_cells=True)) for name in names}
    except (CalamineError, zipfile.BadZipFile):
        message = _("The workbook is damaged, locked, or not xlsx or xls. Open it, and save a copy as xlsx.")
        raise ValueError(message) from None
    chosen = _fullest(sheets)
    others = [name for name in sheets if name != chosen and sheets[name]]
    message = _("Left out: the sheets beside {chosen}, which are {others}.")
    notes = [message.format(chosen=quoted(chosen), others=listed(others))] if others else []
    return Sheet(sheets.get(chosen, {}), notes=notes)


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    """Calamine sets memory aside for a sheet's whole range, however empty, and cannot be stopped."""
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
        check_size(MOST_CELLS + 1)
    for name in archive.namelist():
        with archive.open(name) as part:
            if corner := re.search(rb'<dimension\sref="\w+:([A-Z]+)(\d+)"', part.read(2000)):
                width = sum((code - 64) * 26**power for power, code in enumerate(corner[1][::-1]))
                check_size(width * int(corner[2]) // 4)  # formatting alone stretches the declared range


def _worksheet(sheet: Any) -> dict[int, list[Cell]]:
    if sheet.end is None:
        return {}
    check_size((sheet.end[0] + 1) * (sheet.end[1] + 1))
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1] if left <= sheet.end[1] else ():
            row[left] = rows[top][left]
    return _numbered([cell if type(cell) is float else _written(cell) for cell in row] for row in rows)


def _written(cell: Any) -> str:
    return str(cell).upper() if isinstance(cell, bool) else str(getattr(cell, "value", cell)).strip()


def _fullest(sheets: dict[str, dict[int, list[Cell]]]) -> str:
    """The sheet with by far the most numbers: the others are notes."""
    numbers = {
        name: sum(sum(map(cells.is_number, row)) for row in list(rows.values())[:1000]) + len(rows) / 1000
        for name, rows in sheets.items()
    }
    rivals = [name for name in sheets if 3 * numbers[name] > max(numbers.values())]
    if len(rivals) > 1:
        message = _("The sheets {names} could each be the data. Choose one, as in sheet={first}.")
        raise ValueError(message.format(names=listed(rivals), first=quoted(rivals[0])))
    return rivals[0] if rivals else ""
