"""Written answers are found, and shown as the student saw them."""

import base64
import io

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output
from PIL import Image

from instructor.grading import markup, written
from instructor.grading.notebooks import Cell, Notebook
from tests.grading.teacher import Desk, loaded
from tests.submissions import cell_with, extended, notebook, without_cell


def picture(colour):
    Image.new("RGB", (40, 30), colour).save(saved := io.BytesIO(), "png")
    return base64.b64encode(saved.getvalue()).decode()


def writing(book, name="hw1"):
    master = loaded(name)
    return written.answer_to(master.parts[-1], master, Notebook(tuple(map(Cell.of, book.cells))))


def typed_into(book, cell_id, text):
    cell_with(book, cell_id).source += text
    return book


def without_ids(book):
    for cell in book.cells:
        cell.update(id="", metadata={})
    return book


@pytest.mark.parametrize("edition", ["", "zh"])
@pytest.mark.parametrize(
    "answer",
    [
        lambda book: typed_into(book, "hw1-q7", "\n\nBecause."),
        lambda book: typed_into(book, "hw1-33", "\n\nBecause."),
        lambda book: typed_into(book, "hw1-33", " Because."),
        lambda book: without_ids(typed_into(book, "hw1-33", " Because.")),
        lambda book: extended(book, new_markdown_cell("Because.")),
        lambda book: extended(book, new_markdown_cell("Because."), after="hw1-33"),
        lambda book: without_cell(extended(book, new_markdown_cell("Because.")), "hw1-q7"),
    ],
)
def test_an_answer_is_found_wherever_it_was_typed(answer, edition):
    book = notebook("hw1", "007", solved=False, edition=edition)
    assert writing(book).is_blank
    found = writing(answer(book))
    assert (found.is_blank, found.html.strip()) == (False, "<p>Because.</p>")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("**bold**", "<strong>bold</strong>"),
        ("| a |\n|---|\n| 1 |", "<td>1</td>"),
        (r"$a_1 * b_2 < \frac{R}{\gamma}$", "<mfrac><mrow><mi>R</mi></mrow><mrow><mi>γ</mi>"),
        (r"so $$\begin{aligned} a &= b \\ c &= d \end{aligned}$$", "<mtable"),
        (r"\begin{equation} x^2 \end{equation}", "<msup>"),
        (r"$\text{a<b} \frac{$", r"<code>\text{a&lt;b} \frac{</code>"),
        ("H<sub>2</sub>O", "<sub>2</sub>"),
    ],
)
def test_markdown(text, shown):
    assert shown in markup.markdown(text)


@pytest.mark.parametrize(
    "text",
    [
        "<script>harm()</script>",
        '<img src="x" onerror="harm()">',
        '<a href="javascript:harm()">a</a>',
        "![a](https://example.org/harm.png)",
        "![a](../harm.png)",
        '<style>harm {}</style><p style="harm: 1">',
        '</section><iframe src="harm"></iframe><!-- harm',
        r"$\href{javascript:harm()}{a}$",
    ],
)
def test_a_students_html_is_harmless(text):
    for html in (
        markup.markdown(text),
        markup.cell(Cell("code", "", "", ({"text/html": text * ("<" in text)},))),
    ):
        assert "harm" not in html
        assert "</section" not in html


def test_a_report_with_its_question_pictures_and_figures(tmp_path):
    desk = Desk(tmp_path).roster(["id", "name"], ["007", "Ann"], ["008", "Bo"])
    book = notebook("hw6", "007", q7="See ![my sketch](attachment:my%20sketch.png)")
    cell_with(book, "hw6-q7").attachments = {"my sketch.png": {"image/png": picture("red")}}
    for colour, after in [("green", "hw6-32"), ("blue", "hw6-a2")]:
        outputs = [
            new_output("display_data", {"image/png": picture(colour)}),
            new_output("stream", text="17 < 20"),
        ]
        extended(book, new_code_cell("votes = 17", outputs=outputs), after=after)
    desk.hand_in("007.ipynb", book)
    desk.hand_in("008.ipynb", notebook("hw6", "008", solved=False))
    desk.mark(assignment="hw6")
    page = desk.page("written.html")
    for part in [
        "Write to the first station",
        "votes = 17",
        "17 &lt; 20",
        *map(picture, ["red", "green", "blue"]),
    ]:
        assert part in page
    assert desk.reported("Written answers to mark")[1:] == [
        "007 Ann q7",
        "008 Bo q7 (nothing under the question)",
    ]
    assert "no answer was found" in desk.page("feedback/008.html")
    assert "width=device-width" in desk.page("feedback/008.html")
