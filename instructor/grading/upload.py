"""The totals in a copy of the roster, in the layout that its platform imports."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

from instructor.grading.entries import written
from instructor.grading.gradesheet import as_csv, inert
from instructor.grading.roster import Roster, Student, columns_of
from instructor.grading.standing import Standing
from instructor.master import Master
from nnkit.datasets._reader import cells
from nnkit.homework.draw import standard_id

FINISHED, UNFINISHED = "upload.csv", "upload-unfinished.csv"
_NO_MARKS = re.compile(
    r"(?i)^feedback|\((percentage|letter|feedback)\)$|(current|final) (score|points|grade)|total"
)


@dataclass(frozen=True)
class Upload:
    master: Master
    roster: Roster
    heading: str  # of the column for the totals, which is added if the roster lacks it

    def write(self, out: Path, standings: dict[Student, Standing]) -> str:
        """Returns a line for the report."""
        header = self.roster.rows[self.roster.top]
        width = max(map(len, self.roster.rows.values()))
        at = header.index(self.heading) if self.heading in header else width
        rows = {
            n: list(map(inert, row + [""] * (max(width, at + 1) - len(row))))
            for n, row in self.roster.rows.items()
        }
        rows[self.roster.top][at] = inert(self.heading)
        possible = next((row for row in rows.values() if row[0] == "Points Possible"), None)  # Canvas
        if possible:
            possible[at] = possible[at] or written(self.master.points)
        most = self.master.points
        for number, student in self.roster.students.items():
            row, standing = rows[number], standings[student]
            stated = (
                row[header.index("Maximum Grade")]
                if "Maximum Grade" in header
                else possible[at]
                if possible
                else ""
            )
            most = cells.number(stated) or self.master.points
            if standing.total is not None and row[at] != "EX":  # Canvas's "excused"
                row[at] = written(round(standing.total * most / self.master.points, 2))
            if "Feedback comments" in header and standing.entries.comment:  # which Moodle takes for HTML
                comment = escape(standing.entries.comment, quote=False).replace("\n", "<br>")
                row[header.index("Feedback comments")] = f"<p>{comment}</p>"
        listed = map(standings.__getitem__, self.roster.students.values())
        waiting = sum(standing.result.status == "graded" and not standing.is_final for standing in listed)
        name, other = (UNFINISHED, FINISHED) if waiting else (FINISHED, UNFINISHED)
        (out / name).write_bytes(as_csv(list(rows.values())))
        (out / other).unlink(missing_ok=True)
        line = f"{name} is the roster with the totals under {self.heading!r}, out of {most:g}"
        return line + f". It becomes {FINISHED} when you have marked the rest: {waiting} to go" * bool(
            waiting
        )


def prepare(master: Master, roster: Roster, wanted: str | None) -> Upload:
    header = roster.rows[roster.top]
    if wanted:
        found = [name for name in header if standard_id(name) == standard_id(wanted)]
        found = found or [name for name in header if standard_id(wanted) in standard_id(name)] or [wanted]
    elif "Identifier" in header and "Grade" in header:  # Moodle's worksheet is for one assignment
        found = ["Grade"]
    else:
        number = re.fullmatch(r"hw(\d+)", master.name)
        words = map(re.escape, re.findall(r"\d+|[^\W\d_]+", master.title))
        title = rf"(hw|homework|作业)[ _-]*0*{number[1]}" if number else r"[\W_]*".join(words)
        found = [name for name in header if re.search(rf"(?i)(?<![a-z]){title}(?!\d)", name)]
        found = [name for name in found if not _NO_MARKS.search(name)] or [master.title]
    if len(found) > 1:
        raise ValueError(
            f'The totals could go under {" or ".join(found)}. Choose, as in --column "{found[0]}".'
        )
    if found[0] in [header[at] for at in columns_of(header).values()]:
        raise ValueError(f"The roster's column {found[0]} tells students apart. Give another --column.")
    return Upload(master, roster, found[0])
