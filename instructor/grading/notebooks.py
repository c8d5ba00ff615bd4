"""Reading a handed-in file. Only what marking needs is read, so a notebook may break the schema elsewhere."""

import json
import re
import zipfile
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Self

from nnkit import language
from nnkit.homework.draw import standard_id

MOST_BYTES = 50_000_000
MOST_IN_A_ZIP = 20
CLUTTER = re.compile(r"(^|/)(\.|__MACOSX/|Thumbs\.db$|desktop\.ini$)")
_TYPED_ID = re.compile(r"""(?m)^student_id\s*=\s*(?:["']([^"'\n]*)["']|(\d+))|\.start\("\w+",\s*["']?(\d+)""")

Bundle = dict[str, str]  # content by its media type


@dataclass(frozen=True)
class Cell:
    kind: str
    id: str  # nbgrader's, or else Jupyter's
    source: str
    outputs: tuple[Bundle, ...] = field(default=(), compare=False)
    attachments: dict[str, Bundle] = field(default_factory=dict, compare=False)
    ran_cleanly: bool = field(default=False, compare=False)  # for the student, as far as the file shows

    @classmethod
    def of(cls, cell: Any) -> Self:
        outputs = [_table(output) for output in _list(cell.get("outputs"))]
        return cls(
            str(cell["cell_type"]),
            str(_table(_table(cell.get("metadata")).get("nbgrader")).get("grade_id", cell.get("id", ""))),
            _text(cell["source"]),
            tuple(
                _bundle(output.get("data") or {"text/plain": output.get("text", "")}) for output in outputs
            ),
            {name: _bundle(data) for name, data in _table(cell.get("attachments")).items()},
            bool(cell.get("execution_count")) and all(out.get("output_type") != "error" for out in outputs),
        )


@dataclass(frozen=True)
class Notebook:
    cells: tuple[Cell, ...]

    @property
    def edition(self) -> str:
        return language.of_notebook("".join(cell.source for cell in self.cells))

    @property
    def typed_id(self) -> str:
        code = "\n".join(cell.source for cell in self.cells if cell.kind == "code")
        typed = [standard_id("".join(groups)) for groups in _TYPED_ID.findall(code)]
        return next(filter(None, reversed(typed)), "")[:40]


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _text(lines: Any) -> str:
    text = lines if isinstance(lines, str) else "".join(map(str, _list(lines)))
    return text.replace("\r\n", "\n").encode(errors="replace").decode()


def _bundle(data: Any) -> Bundle:
    return {kind: _text(content) for kind, content in _table(data).items()}


def notebooks_in(path: Path) -> list[Notebook | None]:
    """The file, whatever its ending, or each notebook in a zip. None stands for one that is unreadable."""
    try:
        if not zipfile.is_zipfile(path):
            with path.open("rb") as file:
                return [_read(file)]
        with zipfile.ZipFile(path) as archive:
            names = [n for n in archive.namelist() if n.lower().endswith(".ipynb") and not CLUTTER.search(n)]
            return (
                [_read(archive.open(name)) for name in names] if 0 < len(names) <= MOST_IN_A_ZIP else [None]
            )
    except (OSError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error):
        return [None]


def _read(file: IO[bytes]) -> Notebook | None:
    try:
        return Notebook(tuple(map(Cell.of, json.loads(file.read(MOST_BYTES))["cells"])))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
