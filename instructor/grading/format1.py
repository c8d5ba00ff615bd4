"""Results in format 1 become format 2. Its record held only marks and digests: the rest was in its pages."""

import re
from collections import defaultdict
from dataclasses import asdict
from html import escape, unescape
from pathlib import Path
from typing import Any

from instructor.grading.results import Result, Verdict, Writing, digest, feedback_file
from nnkit import language
from nnkit.homework.hints import hints


def upgraded(stored: dict[str, Any], out: Path) -> dict[str, Any]:
    tables: dict[str, dict[str, dict[str, Any]]] = defaultdict(lambda: {"automatic": {}, "written": {}})
    for kind in ("automatic", "written"):
        for key, value in stored[kind].items():
            student_id, _space, column = key.rpartition(" ")
            tables[student_id][kind][column] = value
    answers = _text(out / "written.html")
    return {
        student_id: _history(student_id, _text(feedback_file(out, student_id)), answers, **own)
        for student_id, own in tables.items()
    }


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8") if path.exists() else ""


def _found(pattern: str, text: str) -> str:
    return found[1] if (found := re.search(pattern, text, re.DOTALL)) else ""


def _history(
    student_id: str, feedback: str, answers: str, automatic: dict[str, float | None], written: dict[str, str]
) -> dict[str, Any]:
    edition = "zh" if "<p>总分" in feedback else "en"
    language.use(edition)
    by_hint = {escape(hint): name for name, hint in hints().items()}
    language.use("en")
    verdicts, writings = {}, {}
    for column, mark in automatic.items():
        hint = _found(rf"<td>{re.escape(column)}</td><td>[^<]*</td><td>([^<]*)", feedback)
        verdicts[column] = Verdict(mark, by_hint.get(hint, "wrong") * (mark == 0))
    for column, version in written.items():
        place = rf"<h2>{re.escape(column)}, out of.*?<h3>{re.escape(escape(student_id))} [^<]*</h3>"
        text = _found(rf"{place}\s*<blockquote>([^<]*)", answers) or "(Its file is not in this folder.)"
        writings[column] = Writing(version, f"<pre>{text}</pre>", version == digest(""))
    result = Result("graded", edition=edition, verdicts=verdicts, writings=writings, code=None)
    is_graded = None not in automatic.values()
    total = _found(r"<p>(?:Total|总分)\D*([\d.]+)", feedback) or sum(filter(None, automatic.values()))
    return {
        "name": unescape(_found(r"<title>[^:]*: ([^<]*) \(", feedback)),
        "result": asdict(result if is_graded else Result("missing", code=None)),
        "rows": {"": {"computed": automatic | {"total": float(total) if is_graded else None}}},
        "typed": {},
    }
