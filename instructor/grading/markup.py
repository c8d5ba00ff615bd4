"""HTML that needs no network. A student's cells are shown as Jupyter shows them, but made harmless."""

import base64
import re
from collections.abc import Iterable
from html import escape
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import nh3
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from instructor.grading.notebooks import Bundle, Cell

MOST_LETTERS = 100_000  # of one cell's text, or of one output
_PICTURES = ["image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml"]
_MATH_TAGS = {"math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot", "mrow"}
_MATH_TAGS |= {"mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr"}
_MATH_TAGS |= {"munder", "munderover"}
_MATH_LOOKS = {"accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness"}
_MATH_LOOKS |= {"mathvariant", "stretchy", "width"}
_ATTRIBUTES = nh3.ALLOWED_ATTRIBUTES | dict.fromkeys(_MATH_TAGS, _MATH_LOOKS)
_STYLE = Path(__file__).with_name("pages.css").read_text(encoding="utf-8")


def tag(name: str, text: str, style: str = "") -> str:
    return f"<{name}{f' class={style}' * bool(style)}>{escape(text)}</{name}>"


def page(title: str, body: Iterable[str], language: str = "en") -> str:
    head = [
        f'<!doctype html><html lang="{language}"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; """
        """style-src 'unsafe-inline'">""",
        f"{tag('title', title)}<style>{_STYLE}</style>",
    ]
    return "\n".join([*head, tag("h1", title), *body, ""])


def _formula(tex: str, display: bool) -> str:
    """As MathML, which browsers typeset by themselves; or as it was typed, if that fails."""
    try:
        if not re.search(r"\\(def|(re)?new[a-z]+)\b", tex):  # macros can multiply without end
            numberless = re.sub(r"(\\(?:begin|end)\{align)(?:ed)?\}", r"\1*}", tex)
            tree = convert_to_element(numberless, display="block" if display else "inline")
            return ElementTree.tostring(tree, "unicode").replace("&amp;#x", "&#x")
    except Exception:  # the converter's errors have no common base
        pass
    return tag("code", tex)


_MARKDOWN = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(dollarmath_plugin, double_inline=True, renderer=lambda tex, how: _formula(tex, how["display_mode"]))
    .use(amsmath_plugin, renderer=lambda tex: _formula(tex, True))
)


def _picture(bundle: Bundle) -> str | None:
    """Its data: address. An SVG in an <img> can run no script."""
    for kind in filter(bundle.get, _PICTURES):
        content = bundle[kind]
        encoded = base64.b64encode(content.encode()).decode() if "<" in content else "".join(content.split())
        return f"data:{kind};base64,{encoded}"
    return None


def _harmless(html: str, attachments: dict[str, Bundle]) -> str:
    shown: set[str] = set()

    def address(element: str, name: str, value: str) -> str | None:
        if name == "href":
            return value if value.startswith(("https://", "http://")) else None
        if (element, name) != ("img", "src") or value.startswith("data:image/"):
            return value
        if (attached := unquote(value.removeprefix("attachment:"))) in shown:
            return None  # or one picture could be repeated until the memory is full
        shown.add(attached)
        return _picture(attachments.get(attached, {}))

    return nh3.clean(
        html,
        tags=nh3.ALLOWED_TAGS | _MATH_TAGS,
        attributes=_ATTRIBUTES,
        attribute_filter=address,
        url_schemes={"http", "https", "data", "attachment"},
    )


def _shortened(text: str) -> str:
    """Pictures that stand in the text itself do not count."""
    if len(re.sub(r"base64,[\w+/=]+", "", text)) <= MOST_LETTERS:
        return text
    return text[:MOST_LETTERS] + "\n\n[The rest is too long to show. See the notebook.]"


def markdown(text: str, attachments: dict[str, Bundle] | None = None) -> str:
    return _harmless(_MARKDOWN.render(_shortened(text)), attachments or {})


def figure(bundle: Bundle) -> str:
    return f'<p><img src="{escape(address)}" alt="figure"></p>' if (address := _picture(bundle)) else ""


def _output(bundle: Bundle) -> str:
    if picture := figure(bundle):
        return picture
    if "text/html" in bundle:
        return _harmless(_shortened(bundle["text/html"]), {})
    if text := bundle.get("text/markdown") or bundle.get("text/latex"):
        return markdown(text)
    return f"<p>{tag('samp', _shortened(bundle.get('text/plain', '')))}</p>"


def cell(shown: Cell) -> str:
    if shown.kind == "markdown":
        return markdown(shown.source, shown.attachments)
    return "\n".join([tag("pre", _shortened(shown.source)), *map(_output, shown.outputs)])
