"""Words and numbers as a student reads them. Every sentence passes through `_` or `ngettext`."""

import gettext
import textwrap
import unicodedata
from collections.abc import Iterable
from typing import SupportsFloat

import numpy as np

catalogue = gettext.NullTranslations()


def _(message: str) -> str:
    return catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return catalogue.ngettext(singular, plural, count)


def number(value: SupportsFloat, digits: int = 3) -> str:
    """A number to so many significant digits, with a true minus sign and never a negative zero."""
    rounded = float(f"{float(value):.{digits}g}") + 0.0
    return f"{rounded:.{max(digits, 7)}g}".replace("-", "−")


def decimals(value: SupportsFloat) -> str:
    """A number to at most three decimal places."""
    return number(round(float(value), 3), 7)


def superscript(power: int) -> str:
    return str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def in_full(value: SupportsFloat, digits: int = 3) -> str:
    """A number where there is room for it: 580,000 or 3.4 × 10³⁸."""
    rounded = float(f"{float(value):.{digits}g}") + 0.0
    mantissa, _e, power = f"{rounded:,.{max(digits, 7)}g}".partition("e")
    return mantissa.replace("-", "−") + (f" × 10{superscript(int(power))}" if power else "")


def vector(values: Iterable[SupportsFloat], digits: int = 3) -> str:
    return "(" + ", ".join(number(value, digits) for value in values) + ")"


def subscript(index: int) -> str:
    return str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def weighted_sum(weights: Iterable[SupportsFloat], bias: SupportsFloat, digits: int = 3) -> str:
    """A sum such as `2 x₁ − x₂ + 0.5`."""
    named = [(weight, "x" + subscript(index)) for index, weight in enumerate(weights, 1)]
    terms = []
    for weight, name in [*named, (bias, "")]:
        size = number(abs(float(weight)), digits)
        if size != "0":
            terms += [
                "−" if float(weight) < 0 else "+",
                name if name and size == "1" else f"{size} {name}".strip(),
            ]
    if not terms:
        return "0"
    return terms[0].strip("+") + " ".join(terms[1:])


def quoted(value: object) -> str:
    """A user's value as they would type it, cut short if it is long."""
    written = repr(value.item() if isinstance(value, np.generic) else value)
    return written if len(written) <= 40 else written[:39] + "…"


def listed(values: Iterable[object], most: int = 12) -> str:
    names = [quoted(value) for value in values]
    return ", ".join(names[:most]) + (", …" if len(names) > most else "")


def wrapped(line: str, room: int) -> list[str]:
    """The line in parts of about so many Latin letters. A Chinese character takes the room of two."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in line)
    return textwrap.wrap(line, room * len(line) // (len(line) + wide)) if line else []
