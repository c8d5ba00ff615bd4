"""A cell as a list of statements, each with the names that it reads and writes."""

import ast
import copy
import dis
import re
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType

from IPython.core.inputtransformer2 import TransformerManager

ANY_NAME = "*"  # what `from module import *` and `%run` write
_WRAPPER = re.compile(r"\A\s*%%(time|capture|prun)\b.*|(?<![^\s=])%time ")  # they only watch the code run
_LOADER = re.compile(r"from \S+ import \*|get_ipython\(\)\.run_line_magic\('(run|store)'")


@dataclass(frozen=True)
class Statement:
    source: str
    reads: frozenset[str]
    binds: frozenset[str]
    changes: frozenset[str]  # as in `rows.append(row)` and `rows[0] = row`
    is_import: bool


def split(cell: str) -> list[Statement]:
    """Raises SyntaxError as Jupyter would. Each name of an import gets a statement of its own."""
    python = TransformerManager().transform_cell(_WRAPPER.sub("", cell))
    return [_described(part) for node in ast.parse(python).body for part in _single_imports(node)]


def _single_imports(node: ast.stmt) -> Iterator[ast.stmt]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            single = copy.copy(node)
            single.names = [alias]
            yield single
    else:
        yield node


def _described(node: ast.stmt) -> Statement:
    source = ast.unparse(node)
    code = compile(source, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    binds = _names(code, "STORE_NAME", "STORE_GLOBAL") | ({ANY_NAME} if _LOADER.match(source) else set())
    reads = {name for inner in _with_nested(code) for name in _names(inner, "LOAD_NAME", "LOAD_GLOBAL")}
    changes = set() if isinstance(node, ast.FunctionDef | ast.ClassDef) else set(_changed(node))
    is_import = isinstance(node, ast.Import | ast.ImportFrom)
    return Statement(source, frozenset(reads), frozenset(binds), frozenset(changes), is_import)


def _names(code: CodeType, *operations: str) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname in operations}


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)


def _changed(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case ast.Expr(ast.Call(ast.Attribute(owner))):
                pass
            case ast.Subscript(owner, ctx=ast.Store()) | ast.Attribute(owner, ctx=ast.Store()):
                pass
            case _:
                continue
        while isinstance(owner, ast.Attribute | ast.Subscript):
            owner = owner.value
        if isinstance(owner, ast.Name):
            yield owner.id
