"""Each student's feedback, and the page of written answers."""

from instructor.grading import markup
from instructor.grading.entries import written
from instructor.grading.markup import tag
from instructor.grading.roster import Student
from instructor.grading.standing import Standing
from instructor.master import Master, Part
from nnkit import language
from nnkit._text import _
from nnkit.homework.hints import hints


def feedback(master: Master, student: Student, standing: Standing) -> str:
    """It holds marks, our hints and the teacher's comment, and nothing that the student's code produced."""
    result, entries = standing.result, standing.entries
    body = [tag("p", line) for line in _summary(master, standing)]
    body += [tag("p", _("From your teacher: {comment}").format(comment=entries.comment), "comment")] * bool(
        entries.comment
    )
    if result.status == "graded" or entries.marks:
        rows = [[tag("th", name) for name in (_("Question"), _("Mark"), _("Comment"))]]
        for part in master.parts:
            mark = f"{written(standing.marks[part.column]) or '–'} / {part.points:g}"
            rows.append([tag("td", text) for text in (part.column, mark, _remark(part, standing))])
        body += ["<table class=marks>", *(f"<tr>{''.join(row)}</tr>" for row in rows), "</table>"]
    if result.other_id is not None:
        body.append(
            tag(
                "p",
                _("The ID typed in your notebook is not yours, so you saw other numbers than were marked."),
            )
        )
    return markup.page(f"{master.name}: {student.name} ({student.id})", body, language.current)


def _summary(master: Master, standing: Standing) -> list[str]:
    if standing.total is None:
        reasons = {
            "missing": _("No file of yours was found."),
            "unreadable": _("Your file could not be read as a notebook."),
            "wrong assignment": _("Your notebook is not this assignment."),
            "duplicate": _("You handed in several notebooks that differ."),
            "unclear": _("The IDs in your file's name and in your notebook do not all match yours."),
        }
        if standing.status == "open" or standing.entries.marks:
            return [_("There is no total yet, as your teacher has more to mark.")]
        return [reasons[standing.status], _("It has no mark yet. Ask your teacher.")]
    line = (
        _("Total: {total:g} of {most:g}") if standing.is_final else _("Total so far: {total:g} of {most:g}")
    )
    lines = [line.format(total=standing.total, most=master.points)]
    added = round(sum(filter(None, standing.marks.values())), 4)
    if standing.total != added and any(mark is not None for mark in standing.marks.values()):
        lines.append(
            _("The marks below add up to {added:g}. Your teacher has adjusted the total.").format(added=added)
        )
    return lines


def _remark(part: Part, standing: Standing) -> str:
    mark, result = standing.marks[part.column], standing.result
    verdict, writing = result.verdicts.get(part.column), result.writings.get(part.column)
    if mark is None:
        if writing and writing.is_blank:
            return _("no answer was found under the question. Your teacher will check.")
        if verdict:
            return _("it could not be marked automatically, so your teacher will mark it.")
        return _("your teacher will mark this.")
    if verdict is None or mark != verdict.mark:
        return _("marked by your teacher.")
    if not verdict.mistake:
        return _("right.")
    hint = hints().get(verdict.mistake, hints()["wrong"])
    if verdict.hidden:
        return _("{hint} It passes the self-check, but not the further cases.").format(hint=hint)
    if verdict.remark:
        return _(
            "{hint} Your saved check says otherwise: restart the kernel and run all cells to see why."
        ).format(hint=hint)
    return hint


def written_answers(master: Master, standings: dict[Student, Standing]) -> str:
    body = []
    for part in (part for part in master.parts if part.written):
        body.append(tag("h2", f"{part.column}, out of {part.points:g}"))
        body += [_set_off(markup.cell(part.question))] if part.question else []
        body += [tag("h3", "Model answer"), _set_off(markup.markdown(part.source))]
        for student, standing in standings.items():
            if writing := standing.result.writings.get(part.column):
                mark = written(standing.marks[part.column])
                body.append(
                    tag("h3", f"{student.id} {student.name}: {f'marked {mark}' if mark else 'to mark'}")
                )
                body.append(f"<p>{tag('small', ', '.join(standing.result.files))}</p>")
                notes = ["Changed since you marked it."] * (part.column in standing.recheck)
                notes += ["Nothing was written under the question."] * writing.is_blank
                body += [
                    *(tag("p", note, "note") for note in notes),
                    *[_set_off(writing.html)] * bool(writing.html),
                ]
    return markup.page(f"{master.name}: written answers", body)


def _set_off(html: str) -> str:
    return f"<section>{html}</section>"
