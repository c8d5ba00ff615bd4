"""What marking finds out about one student, before the teacher has a say."""

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


@dataclass(frozen=True)
class Verdict:
    """On an automatic question. Only a mistake's name is kept: its message could quote a hidden probe."""

    mark: float | None  # None leaves it open, for the teacher
    mistake: str = ""
    hidden: bool = False  # the mistake shows only on the hidden probes
    remark: str = ""  # for the teacher: why the mark is open, or worth a second look


@dataclass(frozen=True)
class Writing:
    """A written answer."""

    digest: str
    html: str
    is_blank: bool


@dataclass(frozen=True)
class Result:
    status: str
    files: tuple[str, ...] = ()
    edition: str | None = None
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    writings: dict[str, Writing] = field(default_factory=dict)
    other_id: str | None = None  # the ID in the notebook, if it is not the roster's
    code: str | None = ""  # a digest of the code cells; None if it is not known
    conditions: str = ""  # a digest of all that the result depends on

    def mark(self, column: str) -> float | None:
        return self.verdicts[column].mark if column in self.verdicts else None

    def version(self, column: str) -> str | None:
        """A digest of the work that a mark in this column is for."""
        return self.writings[column].digest if column in self.writings else self.code

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        parts: dict[str, Any] = {
            "files": tuple(stored["files"]),
            "verdicts": {column: Verdict(**item) for column, item in stored["verdicts"].items()},
            "writings": {column: Writing(**item) for column, item in stored["writings"].items()},
        }
        return cls(**stored | parts)


def feedback_file(out: Path, student_id: str) -> Path:
    """Named by the ID, with anything that a file system might mind written as a code."""
    return out / "feedback" / (re.sub(r"[^\w-]", lambda found: f"%{ord(found[0]):02X}", student_id) + ".html")
