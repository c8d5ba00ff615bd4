"""Opening a user's file, text or workbook, as a grid of cells."""

import io
import math
import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from nnkit._text import _, listed, quoted
from nnkit.datasets._reader import cells, separators

MOST_BYTES, MOST_CELLS, MOST_COLUMNS = 100_000_000, 10_000_000, 2000
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]  # with more, short GBK files pass for Korean
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
Rows = dict[int, list[cells.Cell]]


class Sheet(NamedTuple):
    rows: Rows  # those that are not blank, under the numbers that a spreadsheet gives them
    separator: str | None  # of a text file
    notes: list[str]


def open_sheet(
    path: Path, sheet: str | int | None = None, separator: str | None = None, encoding: str | None = None
) -> Sheet:
    try:
        check_size(size=path.stat().st_size)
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
    separator, rows = separators.split(re.sub("\r\n?", "\n", text), separator)
    message = _("Read as {encoding} text. If letters look wrong, give another, as in encoding='{other}'.")
    note = message.format(encoding=used, other="gbk" if used == "cp1252" else "cp1252")
    return Sheet(_numbered(rows), separator, [] if used in ("utf_8", encoding) else [note])


def decoded(content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    from charset_normalizer import from_bytes

    if not encoding:
        # Columns of short names look like a mess to the library, so none is ruled out for that. It may also
        # rank another reading above valid UTF-8, which never arises by chance.
        readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf)
        names = [name for reading in readings for name in reading.could_be_from_charset]
        encoding = names[0] if names and "utf_8" not in names else "utf_8"
    with suppress(LookupError, UnicodeError):
        if "\0" not in (text := content.decode(encoding)):
            return text.removeprefix("\ufeff"), encoding
    raise ValueError(_("The file cannot be read as text. Save it as xlsx, or try encoding='big5'."))


def check_size(count: int = 0, columns: int = 0, size: int = 0) -> None:
    """Refuses too many cells, columns or bytes."""
    if count > MOST_CELLS or columns > MOST_COLUMNS or size > MOST_BYTES:
        message = _("The table has over {cells:,} cells, {columns:,} columns or {mb} MB. Save a part of it.")
        raise ValueError(message.format(cells=MOST_CELLS, columns=MOST_COLUMNS, mb=MOST_BYTES // 10**6))


def _numbered(rows: Iterable[list[Any]]) -> Rows:
    kept, width = {}, 1
    for number, row in enumerate(rows, 1):
        width = max(width, len(row))
        check_size(number * width, width)
        if row.count("") < len(row):
            kept[number] = row
    return kept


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
    # The data is the sheet with by far the most numbers: the others are notes.
    firsts = {name: chain(*islice(rows.values(), 1000)) for name, rows in sheets.items() if rows}
    numbers = {name: sum(cells.number(it) is not None for it in found) for name, found in firsts.items()}
    rivals = [name for name in numbers if 3 * numbers[name] >= max(numbers.values())]
    if len(rivals) > 1:
        message = _("The sheets {names} could each be the data. Choose one, as in sheet={first}.")
        raise ValueError(message.format(names=listed(rivals), first=quoted(rivals[0])))
    notes = [_("Left out: the sheet {name!r}.").format(name=name) for name in numbers if name not in rivals]
    return Sheet(sheets[rivals[0]] if rivals else {}, None, notes)


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    """Calamine sets memory aside for a sheet's whole range, however empty, and cannot be stopped."""
    check_size(size=sum(part.file_size for part in archive.infolist()) // 4)  # XML is wordier than CSV
    for name in archive.namelist():
        with archive.open(name) as part:
            if corner := re.search(rb'<dimension\sref="\w+:([A-Z]+)(\d+)"', part.read(2000)):
                width = sum((code - 64) * 26**power for power, code in enumerate(corner[1][::-1]))
                check_size(width * int(corner[2]) // 4)  # formatting alone stretches the declared range


def _worksheet(sheet: Any) -> Rows:
    last_row, last_column = sheet.end or (0, 0)
    check_size((last_row + 1) * (last_column + 1))
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for (top, left), (bottom, _right) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1] if left <= last_column else ():
            row[left] = rows[top][left]
    return _numbered([cell if type(cell) is float else _written(cell) for cell in row] for row in rows)


def _written(cell: Any) -> str:
    return str(cell).upper() if isinstance(cell, bool) else str(getattr(cell, "value", cell)).strip()
