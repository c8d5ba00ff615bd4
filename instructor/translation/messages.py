"""Finding what needs translating in a notebook, and putting the translations in its place."""

import ast
import copy
import io
import re
import tokenize
from collections.abc import Callable, Iterator
from typing import Any

from instructor.refresh import clear_outputs

PROSE, CODE = None, "code"  # a message's gettext context
Translate = Callable[[str, str | None], str]

_WORD = re.compile(r"[A-Za-z]{2,}")
_NOT_PROSE = re.compile(r"(?s)\$\$(?:(?!\\text\b).)*?\$\$|</?\w+>")


def in_markdown(source: str, translate: Translate) -> str:
    """Each paragraph is a message, unless it is all formula or markup."""
    paragraphs = source.split("\n\n")
    return "\n\n".join(
        translate(text, PROSE) if _WORD.search(_NOT_PROSE.sub("", text)) else text for text in paragraphs
    )


def in_code(source: str, translate: Translate) -> str:
    """Each comment is a message, and so is each string with a word in it, quotation marks included."""
    lines = source.split("\n")

    def offset(line: int, column: int) -> int:
        return sum(len(text) + 1 for text in lines[: line - 1]) + column

    def letters(line: int, byte: int) -> int:
        return offset(line, len(lines[line - 1].encode()[:byte].decode()))

    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    spans = [(offset(*token.start), offset(*token.end)) for token in tokens if token.type == tokenize.COMMENT]
    spans += [
        (letters(node.lineno, node.col_offset), letters(node.end_lineno, node.end_col_offset))
        for node in _strings(ast.parse(source))
    ]
    parts, done = [], 0
    for start, end in sorted(spans):
        if start >= done and _WORD.search(source[start:end]):
            parts += [source[done:start], translate(source[start:end], CODE)]
            done = end
    return "".join(parts) + source[done:]


def _strings(node: Any) -> Iterator[Any]:
    if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        yield node
    else:
        for child in ast.iter_child_nodes(node):
            yield from _strings(child)


def in_notebook(english: Any, translate: Translate, language: str) -> Any:
    """The same notebook in another language, without outputs. Its first imports also set nnkit's language."""
    notebook = copy.deepcopy(english)
    for cell in notebook.cells:
        cell.source = (in_code if cell.cell_type == "code" else in_markdown)(cell.source, translate)
    clear_outputs(notebook)
    first = next(cell for cell in notebook.cells if cell.cell_type == "code" and "from nnkit" in cell.source)
    switch = f'from nnkit import language\n\nlanguage.use("{language}")'
    first.source = re.sub(
        r"(?m)(^from nnkit.*\n?)+", lambda found: f"{found[0].rstrip()}\n{switch}\n", first.source, count=1
    ).rstrip()
    return notebook


def in_table(text: str, translate: Translate) -> str:
    """An example file's title and header."""
    title, header, rows = text.split("\n", 2)
    return "\n".join([translate(title, PROSE), translate(header, PROSE), rows])
