"""What a translation must have in common with its English."""

import ast
import re
import string
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable

from instructor.translation.messages import CODE

_MATH = re.compile(r"(?s)\$\$.+?\$\$|\$[^$\n]+\$")


def _formulas(text: str) -> Iterable[str]:
    return (re.sub(r"\\text\{[^}]*\}|\s", "", formula) for formula in _MATH.findall(text))


_IN_PROSE: dict[str, Callable[[str], Iterable[str]]] = {
    "formulas": _formulas,
    "links": re.compile(r"\]\(([^)]+)\)").findall,
    "code": re.compile(r"(?<!`)`[^`\n]+`(?!`)").findall,
    "markup": re.compile(r"(?m)</?\w+>|^#+ |^ *(?:\d+\.|-) |^\|").findall,
}


def fault(english: str, translated: str, context: str | None, in_notebook: bool) -> str:
    """What is wrong with the translation, or ""."""
    if not translated:
        return "it has no translation"
    if not in_notebook:
        return "" if _fields(english) == _fields(translated) else "its {fields} differ"
    if context == CODE:
        return "" if _skeleton(english) == _skeleton(translated) else "it changes the code"
    for name, find in _IN_PROSE.items():
        ours, theirs = Counter(find(english)), Counter(find(translated))
        if ours != theirs:
            return f"its {name} differ: {[*(ours - theirs), *(theirs - ours)]}"
    if lost := _numbers(english) - _numbers(translated):
        return f"it lacks the numbers {sorted(lost)}"
    return "its bold will not render: put a space outside the **" if _has_broken_bold(translated) else ""


def _fields(message: str) -> set[tuple[str, str | None]]:
    try:
        return {(name, form) for _text, name, form, _conversion in string.Formatter().parse(message) if name}
    except ValueError:
        return {("", "")}


def _skeleton(code: str) -> list[str] | None:
    """What a string computes, with its words taken out. A comment stays one line of comment."""
    if code.startswith("#"):
        return None if "\n" in code else ["#"]
    try:
        value = ast.parse(f"({code})", mode="eval").body
    except SyntaxError:
        return None
    if not isinstance(value, ast.Constant | ast.JoinedStr):
        return None
    fields = [part for part in getattr(value, "values", []) if isinstance(part, ast.FormattedValue)]
    return sorted(
        re.sub(r"'[^']*'", "''", ast.unparse(part.value))
        + str(part.format_spec and ast.unparse(part.format_spec))
        for part in fields
    )


def _numbers(text: str) -> set[str]:
    """Those of several digits, which no translator would spell out."""
    return set(re.findall(r"\d[\d.]*\d", re.sub(r"(?<=\d),(?=\d{3})", "", _MATH.sub(" ", text))))


def _has_broken_bold(text: str) -> bool:
    """In CommonMark, bold that begins or ends with punctuation needs a space or a mark outside it."""

    def is_mark(letter: str) -> bool:
        return unicodedata.category(letter)[0] in "PS"

    for found in re.finditer(r"\*\*(.+?)\*\*", padded := f" {text} "):
        for inner, outer in [(found[1][0], padded[found.start() - 1]), (found[1][-1], padded[found.end()])]:
            if is_mark(inner) and not (outer.isspace() or is_mark(outer)):
                return True
    return False
