"""Finding a written answer in a notebook, wherever near its question the student has put it."""

from dataclasses import replace

from instructor.grading import markup
from instructor.grading.notebooks import Cell, Notebook
from instructor.grading.results import Writing, digest
from instructor.master import Master, Part

# Handouts of version 0.1 have these in place of today's prompt.
_EARLIER_PROMPTS = ["*Double-click here, and write your answer.*", "双击此处，写下你的回答。"]


def answer_to(part: Part, master: Master, notebook: Notebook) -> Writing:
    ids, sources = {cell.id for cell in master.given}, {cell.source for cell in master.given}
    prompts = [*_EARLIER_PROMPTS, *(cell.source for cell in master.given if cell.id in part.answer_cells)]
    questions = [cell.source for cell in master.given if part.question and cell.id == part.question.id]
    headings = tuple(question.partition("\n")[0] for question in questions)

    def is_question(cell: Cell) -> bool:
        return bool(part.question and cell.id == part.question.id) or cell.source.startswith(headings)

    def is_added(cell: Cell) -> bool:
        return cell.id not in ids and cell.source.strip() not in sources

    cells = notebook.cells
    found = [place for place, cell in enumerate(cells) if cell.id in part.answer_cells or is_question(cell)]
    start, end = (found[0], found[-1] + 1) if found else (len(cells), len(cells))
    while start > 0 and is_added(cells[start - 1]) and not any(map(is_question, cells[start : start + 1])):
        start -= 1
    while end < len(cells) and is_added(cells[end]):
        end += 1

    texts: dict[str, str] = {}  # the HTML of each
    for cell in cells[start:end]:
        own = _without(cell.source, questions + prompts)
        if own and cell.source.strip() not in sources:
            text = own if is_question(cell) else cell.source.strip()
            texts[text] = markup.cell(replace(cell, source=own if cell.kind == "markdown" else text))
    elsewhere = [cell for cell in cells[:start] + cells[end:] if is_added(cell)]
    figures = [figure for cell in elsewhere for figure in map(markup.figure, cell.outputs) if figure]
    folded = ["<details><summary>The student's other figures</summary>", *figures, "</details>"]
    return Writing(
        digest("\n\n".join(texts)), "\n".join([*texts.values(), *folded * bool(figures)]), not texts
    )


def _without(source: str, given: list[str]) -> str:
    """What was typed into a cell that came with text."""
    for line in sorted({line for text in given for line in text.split("\n") if len(line) > 8}, key=len)[::-1]:
        source = source.replace(line, "", 1)
    return source.strip()
