"""The pages beside the grade sheet: each student's feedback, the written answers, and the report."""

import re
from collections import Counter
from collections.abc import Iterable
from html import escape

from instructor.grading.gradesheet import automatic_mark
from instructor.grading.marker import Result
from instructor.grading.roster import Student
from instructor.grading.submissions import Delivery
from instructor.master import Master
from nnkit.homework.hints import hints
from nnkit.text import _

_STYLE = """body { font: 16px/1.5 sans-serif; max-width: 50em; margin: 2em auto; padding: 0 1em }
td, th { text-align: left; padding: 0.3em 1em 0.3em 0; border-bottom: 1px solid #ccc; vertical-align: top }
td:nth-child(2) { white-space: nowrap } blockquote { white-space: pre-wrap }"""
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f]")  # a file's name must not steer the terminal


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _page(title: str, body: Iterable[str]) -> str:
    head = ["<!doctype html>", '<meta charset="utf-8">', _tag("title", title), f"<style>{_STYLE}</style>"]
    return "\n".join([*head, _tag("h1", title), *body, ""])


def file_name(student: Student) -> str:
    """The ID, with anything that a file system might mind written as a code."""
    return re.sub(r"[^\w-]", lambda found: f"%{ord(found[0]):02X}", student.id) + ".html"


def feedback(master: Master, student: Student, result: Result, marks: dict[str, float | None]) -> str:
    """It holds the student's marks and our own hints, and nothing that their code produced."""
    title = f"{master.name}: {student.name} ({student.id})"
    if result.status != "graded":
        reasons = {
            "missing": _("No file with your ID in its name was found."),
            "unreadable": _("Your file could not be read as a notebook."),
            "wrong assignment": _("Your notebook is not this assignment."),
            "duplicate": _("You handed in several notebooks that differ."),
            "too slow": _("Your notebook as a whole takes too long to run."),
        }
        return _page(
            title, [_tag("p", reasons[result.status]), _tag("p", _("It has no mark yet. Ask your teacher."))]
        )
    rows = [[_tag("th", name) for name in (_("Question"), _("Mark"), _("Comment"))]]
    for part in master.parts:
        mark = marks[part.column]
        if part.written:
            comment = _("your teacher will mark this.") if mark is None else _("marked by your teacher.")
        else:
            comment = hints().get(result.mistakes[part.column], _("right."))
        if not part.written and mark != automatic_mark(part, result):
            comment = _("marked by your teacher.")
        shown = f"{'–' if mark is None else format(mark, 'g')} / {part.points:g}"
        rows.append([_tag("td", text) for text in (part.column, shown, comment)])
    total = _("Total: {total:g} of {most:g}").format(
        total=marks["total"], most=sum(p.points for p in master.parts)
    )
    body = [_tag("p", total), "<table>", *(f"<tr>{''.join(row)}</tr>" for row in rows), "</table>"]
    if result.other_id is not None:
        body.append(
            _tag(
                "p",
                _("The ID typed in your notebook is not yours, so you saw other numbers than were marked."),
            )
        )
    return _page(title, body)


def written_answers(master: Master, results: dict[Student, Result]) -> str:
    body = []
    for part in (part for part in master.parts if part.written):
        body += [
            _tag("h2", f"{part.column}, out of {part.points:g}"),
            _tag("h3", "Model answer"),
            _tag("blockquote", part.source),
        ]
        for student, result in results.items():
            if result.status == "graded":
                body.append(_tag("h3", f"{student.id} {student.name} ({result.files[0]})"))
                body.append(
                    _tag("blockquote", result.written[part.column] or "(Nothing in the answer cell.)")
                )
    return _page(f"{master.name}: written answers", body)


def report(results: dict[Student, Result], delivery: Delivery, remarks: dict[str, list[str]]) -> str:
    statuses = Counter(result.status for result in results.values())
    mistakes = Counter(item for result in results.values() for item in result.mistakes.items() if item[1])
    sections = {
        "Not marked": [
            f"{student.id} {student.name}: {result.status} {', '.join(result.files)}".strip()
            for student, result in results.items()
            if result.status != "graded"
        ],
        "Files that match no ID on the roster, or several": delivery.unmatched,
        "Files passed over, as copies or beside the notebook that was marked": delivery.unused,
        "Notebooks with another ID than the roster's": [
            f"{student.id} {student.name}: {result.other_id!r}"
            for student, result in results.items()
            if result.other_id is not None
        ],
        **remarks,
        "Commonest mistakes": [
            f"{count} x {column}: {hints()[name]}" for (column, name), count in mistakes.most_common(15)
        ],
    }
    lines = [", ".join(f"{count} {status}" for status, count in statuses.most_common())]
    for heading, items in sections.items():
        lines += ["", heading, *("  " + _UNPRINTABLE.sub("?", item) for item in items)] if items else []
    return "\n".join(lines) + "\n"
