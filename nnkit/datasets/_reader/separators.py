"""Splitting text into cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from nnkit._text import _
from nnkit.datasets._reader.cells import is_number

LINES_JUDGED, LETTERS_JUDGED = 200, 200_000
_QUOTED = re.compile(r'"[^"]*"')
_SPACES, _WIDE_SPACES, _TABS = "[ \t\u3000]+", "[ \t\u3000]{2,}|[\t\u3000]", "[ \t]*\t[ \t]*"
# Each separator, then the looser ways in which people type it.
_FORMS = {
    "\t": ["\t", _TABS, _WIDE_SPACES, _SPACES],
    ";": [";", "[;；]"],
    "|": [r"\|"],
    ",": [",", "[,，]"],
    " ": [_WIDE_SPACES, _SPACES],
}
_MARKS = {"\t": "\t", ";": "[;；]", "|": r"\|", ",": "[,，]"}
_TWO_CELLS_IN_ONE = re.compile(r"\d[.,]\d+ | [-+]?\d+[.,]\d|\d  |  \d|^\d+ \d+$")


def split(text: str, separator: str | None) -> tuple[str, Iterator[list[str]]]:
    """The separator, and the rows. A single column has the separator ""."""
    if hint := re.match(r'"?sep=(.)"?\n', text):  # Excel's own way to name it
        separator, text = separator or hint[1], text[hint.end() - 1 :]
    start = text if len(text) < LETTERS_JUDGED else text[:LETTERS_JUDGED].rpartition("\n")[0]
    sample = "".join(re.findall(r"(?m)^(?=.*[^\W_]).*\n?", start)[:LINES_JUDGED])
    separator = _guess(sample) if separator is None else separator
    if separator != ";" and re.search(r"(?m)\d;$", sample):  # rows pasted from MATLAB
        text, sample = (re.sub(r"(?m);$", "", part) for part in (text, sample))
    forms = _FORMS.get(separator, [re.escape(separator) or "\0"])
    return separator, _rows(text, max(forms, key=lambda form: _regularity(sample, form)))


def _rows(text: str, form: str) -> Iterator[list[str]]:
    if form in (_SPACES, _WIDE_SPACES, _TABS):
        text = re.sub(r"(?m)^(# |[ \t\u3000])+|[ \t\u3000]+$", "", text)  # NumPy writes "# " before a header
    if len(form) > 1:
        text, form = re.sub(f'("[^"\n]*")|{form}', lambda found: found[1] or "\x1f", text), "\x1f"
    for row in csv.reader(io.StringIO(text), delimiter=form.replace("\0", "\x1f"), skipinitialspace=True):
        yield list(map(str.strip, row))


def _guess(sample: str) -> str:
    """Of the separators that most lines have, the one that leaves most digits in whole cells."""
    lines = _QUOTED.sub("q", sample).splitlines()
    body = [line.strip(" ") for line in lines if re.search(r"\d", line)] or lines

    def in_most_lines(pattern: str) -> bool:
        return 2 * sum(bool(re.search(pattern, line)) for line in body) >= len(body) > 0

    def digits(separator: str) -> int:
        cells = (cell for row in _rows(sample, _MARKS.get(separator, _SPACES)) for cell in row)
        return sum(sum(map(str.isdigit, cell)) for cell in cells if is_number(cell))

    spaced = in_most_lines(r"\S\s+\S")
    present = [separator for separator, marks in _MARKS.items() if in_most_lines(marks)]
    in_numbers = all(is_number(word) for word in " ".join(lines).split() if re.search("[,，]", word))
    if "," in present and in_numbers and (spaced or _is_one_column(lines, body)):
        present.remove(",")
    if spaced and not any(map(digits, present)):
        present.append(" ")
    return max(present, key=digits, default="")


def _is_one_column(lines: list[str], body: list[str]) -> bool:
    """Lines such as 1,24 are one decimal each, or two whole numbers."""
    if any(line.count(",") > 1 or "，" in line for line in body):
        return False
    if any(re.search(r",0\d", line) or "," not in line for line in body):
        return True
    if len(lines) > len(body):
        message = _("{line} may be one number or two. Give separator=';' for one, or separator=',' for two.")
        raise ValueError(message.format(line=body[0]))
    return False


def _regularity(sample: str, form: str) -> int:
    """How many rows have the commonest layout of filled cells."""
    rows = list(_rows(sample, form))
    glued = [any(_TWO_CELLS_IN_ONE.search(cell) and not is_number(cell) for cell in row) for row in rows]
    layouts = Counter(
        tuple(place for place, cell in enumerate(row) if cell)
        for row, is_glued in zip(rows, glued, strict=True)
        if sum(map(bool, row)) > 1 and not (is_glued and form in _FORMS["\t"])
    )
    layout, count = max(layouts.items(), key=lambda item: (item[1], len(item[0])), default=((), 0))
    if form == _TABS and any(len(other) > len(layout) for other in layouts):
        return 0  # some rows fill more cells, so the gaps in the others are missing values
    return count
