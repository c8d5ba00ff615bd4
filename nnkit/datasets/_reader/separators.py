"""Splitting text into cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from nnkit._text import _
from nnkit.datasets._reader.cells import number

_SPACES, _WIDE_SPACES, _TABS = "[ \t\u3000]+", "[ \t\u3000]{2,}|[\t\u3000]", "[ \t]*\t[ \t]*"
# The separator behind each way of typing one. Of two that do equally well, the earlier is taken.
_FORMS = {"\x1f": "", "\t": "\t", ";": ";", "|": "|", ",": ",", "[;；]": ";", "[,，]": ",", _TABS: "\t"}
_FORMS |= {_WIDE_SPACES: " ", _SPACES: " "}


def split(text: str, separator: str | None) -> tuple[str, Iterator[list[str]]]:
    """The separator, and the rows. A single column has the separator ""."""
    if text.count(";") == text.count(";\n") > 0:  # rows pasted from MATLAB
        text = text.replace(";\n", "\n")
    if re.match(r'"[^"\n]*"([,;]"[^"\n]*")+\n', text):  # R quotes every word, so a bare NA is none
        text = re.sub(r"(?m)(?<![^,;\n])NA(?![^,;\n])", "", text)
    lines = re.findall(r"(?m)^(?=.*[^\W_]).*", re.sub('"[^"]*"|"', "q", text[:200_000]))[:200]
    forms = [form for form in _FORMS if separator in (None, _FORMS[form])] or [re.escape(separator or "")]
    if separator is None and _commas_are_in_numbers(lines):
        forms = [form for form in forms if _FORMS[form] != ","]
    best = max(forms, key=lambda form: _merit(list(_rows("\n".join(lines), form))))
    return _FORMS.get(best, separator or ""), _rows(text, best)


def _rows(text: str, form: str) -> Iterator[list[str]]:
    if form in (_SPACES, _WIDE_SPACES, _TABS):
        text = re.sub(r"(?m)^# (?=\S)|^[ \t\u3000]+|[ \t\u3000]+$", "", text)  # NumPy's header begins "# "
    if len(form) > 1:
        text, form = re.sub(f'("[^"\n]*")|{form}', lambda found: found[1] or "\x1f", text), "\x1f"
    count = 0
    with suppress(csv.Error):  # a cell that is far too long
        for row in csv.reader(io.StringIO(text), delimiter=form, skipinitialspace=True):
            swallowed = "".join(row).split("\n")[1:]
            if any(line.count(form) >= max(1, len(row) - 1) for line in swallowed):
                break
            yield list(map(str.strip, row))
            count += 1
        else:
            return
    message = _('In row {row}, a quotation mark (") is not closed, so it swallows later rows. Remove it.')
    raise ValueError(message.format(row=count + 1))


def _merit(rows: list[list[str]]) -> tuple[int, ...]:
    """Most rows have one width; few numbers touch a separator; many rows agree; few numbers touch."""
    width, count = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    rest = "\n".join(cell for row in rows for cell in row if number(cell) is None)
    stuck = re.findall(r"\d[\t;|,，；]|[\t;|,，；]\d", rest)
    together = re.findall(r"\d +[-+]?\d", rest)
    lacks_corner = width > 2 and len(rows[0]) == width - 1  # pandas' header, which settles a tie
    return width > 1 and 2 * count >= len(rows), -len(stuck), count, -len(together), lacks_corner


def _commas_are_in_numbers(lines: list[str]) -> bool:
    """Lines such as 1,24 are one decimal each, or two whole numbers."""
    body = [line.strip() for line in lines if re.search(r"\d", line)]
    if not body or None in [number(word) for word in " ".join(lines).split() if re.search("[,，]", word)]:
        return False
    if any(re.search(r"\s|^[^,]*(,0\d+)?$", line) for line in body):
        return True
    if len(lines) > len(body) and all(line.count(",") == 1 for line in body):
        message = _("{line} may be one number or two. Give separator=';' for one, or separator=',' for two.")
        raise ValueError(message.format(line=body[0]))
    return False
