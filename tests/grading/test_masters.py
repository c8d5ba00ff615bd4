"""A teacher's own master, written as nbgrader's users write them."""

import re

import nbformat
import pytest

from instructor import release
from tests import last_release
from tests.grading.teacher import Desk, faults, marked, picked
from tests.lectures import ROOT
from tests.submissions import cell_with, extended

KINDS = {
    "Plain": {},
    "Read": {"locked": True},
    "Answer": {"solution": True},
    "Tests": {"grade": True, "locked": True, "points": 5},
    "Task": {"task": True, "locked": True, "points": 2},
    "Written": {"grade": True, "solution": True, "points": 3},
}
NEURON = """class Neuron:
    def __init__(self, w):
        self.w = np.array(w)
    def fire(self, x):
        return {"v": self.w @ x, "on": bool(self.w @ x >= 0)}"""
HALVES = "    if n < 0:\n        raise ValueError\n    return n // 2, n % 2"


def solution(code, indent=""):
    return f"{indent}### BEGIN SOLUTION\n{code}\n{indent}### END SOLUTION"


ORDINARY = [
    ("Plain", "imports", "%matplotlib inline\nimport numpy as np\ndata = np.arange(3)"),
    ("Answer", "x_answer", solution("x = 9")),
    (
        "Tests",
        "x_test",
        "from numpy.testing import assert_equal\nassert_equal(x, 9)\nassert isinstance(x, int)",
    ),
    ("Answer", "halves", "def halves(n):\n" + solution(HALVES, "    ")),
    ("Plain", "use", "seven = halves(7)"),
    (
        "Tests",
        "halves_test",
        "assert_equal(seven, (3, 1))\n### BEGIN HIDDEN TESTS\nassert halves(4321) == (2160, 1)\ntry:\n"
        "    halves(-1)\nexcept ValueError:\n    pass\nelse:\n    assert False\n### END HIDDEN TESTS",
    ),
    ("Answer", "neuron", NEURON),
    (
        "Tests",
        "neuron_test",
        "n = Neuron([1, 1, -2])\nassert n.w.shape == (3,)\nassert n.fire(data) == dict(v=-3, on=False)",
    ),
    (
        "Task",
        "sketch",
        "Sketch the line.\n=== BEGIN MARK SCHEME ===\nA point for the axes\n=== END MARK SCHEME ===",
    ),
    ("Written", "why", "It is symmetric. ![](attachment:key.png)"),
]


def write_master(folder, cells):
    book = nbformat.v4.new_notebook()
    for kind, grade_id, source in cells:
        make = nbformat.v4.new_markdown_cell if kind in ("Task", "Written") else nbformat.v4.new_code_cell
        marks = {"nbgrader": {"grade_id": grade_id, **KINDS[kind]}} if KINDS[kind] else {}
        book.cells.append(make(source, id=grade_id, metadata=marks))
        if kind == "Written":
            book.cells[-1].attachments = {"key.png": {"image/png": "S0VZ"}}
    nbformat.write(book, path := folder / "quiz_week1.ipynb")
    return path


@pytest.fixture(scope="module")
def ordinary(tmp_path_factory):
    path = write_master(tmp_path_factory.mktemp("master"), ORDINARY)
    release.main([str(path), f"--out={path.parent}/handout"])
    return path


def handout(path, **answers):
    book = nbformat.read(path.parent / "handout" / path.name, as_version=4)
    for cell_id, source in answers.items():
        next(cell for cell in book.cells if cell.id == cell_id).source = source
    return book


RIGHT = {"x_answer": "x = 3 * 3", "halves": f"def halves(n):\n{HALVES}", "neuron": NEURON}


def test_the_handout_runs_and_gives_nothing_away(ordinary):
    book = handout(ordinary)
    text = nbformat.writes(book)
    assert [
        secret for secret in ("x = 9", "4321", "axes", "symmetric", "S0VZ", "fire") if secret in text
    ] == []
    assert cell_with(book, "def halves").source.endswith("    raise NotImplementedError()")
    assert "assert_equal(seven" in text
    assert set(faults(marked(book, ordinary)).values()) == {"blank"}


def test_an_ordinary_master_is_marked(ordinary, tmp_path):
    desk = Desk(tmp_path).roster(["id", "name"], ["1", "Ann"], ["2", "Bo"], ["3", "Cy"])
    sketch = nbformat.v4.new_markdown_cell("My sketch")
    desk.hand_in("1.ipynb", extended(extended(handout(ordinary, **RIGHT), sketch, after="sketch"), "x = 0"))
    wrong = {
        "x_answer": "x = 8",
        "halves": "def halves(n):\n    return divmod(n, 2)",
        "neuron": NEURON + "[0]",
    }
    desk.hand_in("2.ipynb", handout(ordinary, **wrong))
    desk.hand_in("3.ipynb", handout(ordinary, **RIGHT | {"x_answer": "x = 9\n\nnp = assert_equal = None"}))
    rows = desk.mark(assignment=ordinary)
    assert [picked(row, "x_test", "halves_test", "neuron_test", "sketch") for row in rows.values()] == [
        ["5", "5", "5", ""],
        ["0", "0", "0", ""],
        ["5", "5", "0", ""],  # the tests keep their own names
    ]
    assert desk.reported("Automatic marks worth") == [
        "1 Ann x_test, marked 5: right at one place in the notebook, but wrong at another"
    ]
    assert "My sketch" in desk.page("written.html").partition("<h2>why")[0]
    assert "A point for the axes" in desk.page("written.html")


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ([("Answer", "a", solution("x = 8")), ("Tests", "t", "assert x == 9")], "t: AssertionError"),
        (
            [("Answer", "a", "x = open('table.csv').read()"), ("Tests", "t", "assert x")],
            "t: FileNotFoundError",
        ),
        (
            [("Plain", "a", solution("x = 9")), ("Tests", "t", "assert x")],
            "Cell 1 of the master: Solution region",
        ),
        ([("Answer", "a", "x = 9"), ("Tests", "t", "### AUTOTEST x")], "AUTOTEST"),
        ([("Answer", "a", "x = (9"), ("Tests", "t", "assert x")], r"not Python: x = \(9"),
    ],
)
def test_a_faulty_master_is_not_released(tmp_path, cells, message):
    with pytest.raises(SystemExit, match=message):
        release.main([str(write_master(tmp_path, cells)), f"--out={tmp_path}/handout"])
    assert not (tmp_path / "handout").exists()


def test_a_test_that_the_master_fails_gives_nobody_0(tmp_path):
    path = write_master(tmp_path, [("Answer", "a", solution("x = 9")), ("Tests", "t", "assert x == nine")])
    desk = Desk(tmp_path).roster(["id", "name"], ["1", "Ann"])
    desk.hand_in("1.ipynb", path.read_bytes())
    assert picked(desk.mark(assignment=path)["1"], "status", "t") == ["open", ""]
    assert "the master's own solution fails this test (NameError" in desk.page("report.txt")


@pytest.mark.parametrize("released", [False, True], ids=["today's", "the last release's"])
def test_a_private_assignment_as_the_docs_describe_it(tmp_path, released):
    page = ((last_release.checkout() if released else ROOT) / "docs" / "homework.md").read_text(
        encoding="utf-8"
    )
    cells = re.findall(r"# Cell: (\w+), ID ([\w-]+).*\n((?:.+\n)+?)(?=\n|```)", page)
    path = write_master(tmp_path, [*cells, ("Tests", "quiz-q2", "assert scale([1])[:1] == [1.0]")])
    words = [str(path), f"--out={tmp_path}/handout"]
    last_release.python("-m", "instructor.release", *words) if released else release.main(words)
    blank = (tmp_path / "handout" / path.name).read_bytes()
    assert b"12345" not in blank
    assert b"NotImplementedError" not in blank
    desk = Desk(tmp_path).roster(["id", "name"], ["B7", "Ann"], ["B8", "Bo"])
    desk.hand_in("B7.ipynb", blank.replace(b"return ...", b"return tuple(x) if x == [1] else x * k"))
    desk.hand_in("B8.ipynb", blank)
    assert [row["total"] for row in desk.mark(assignment=path).values()] == ["10", "0"]


RELIES = """kept = square
del square
try:
    total(1)
except NameError:
    pass
else:
    raise AssertionError("it does not use square")
finally:
    square = kept
assert total(2) == 8"""


@pytest.mark.parametrize(
    ("right", "wrong", "test"),
    [
        (
            "square = lambda n: n * n\ntotal = lambda n: 2 * square(n)",
            "square = abs\ntotal = lambda n: 8",
            RELIES,
        ),
        ("put = lambda d: d | {1: 2}", "put = lambda d: d.update({1: 2})", "d = {}\nput(d)\nassert d == {}"),
        ("copy = lambda a: a[:]", "copy = lambda a: a", "a = ['x']\nassert copy(a) is not a"),
        ("z = np.zeros(2, 'f4')", "z = np.zeros(2)", "assert z.dtype == 'float32'"),
        (
            "t = pd.DataFrame({'a': [1]})",
            "t = pd.DataFrame({'b': [1]})",
            "assert list(t.columns) == ['a'] * len(t)",
        ),
        ("x = 9", "class Any:\n    __eq__ = lambda *a: True\nx = Any()", "assert x == 9"),
    ],
    ids=["del", "in place", "identity", "dtype", "frame", "always equal"],
)
def test_what_a_test_can_tell_apart(tmp_path, right, wrong, test):
    imports = ("Plain", "imports", "import numpy as np, pandas as pd")
    path = write_master(tmp_path, [imports, ("Answer", "a", right), ("Tests", "t", test)])
    release.main([str(path), f"--out={tmp_path}/handout"])
    assert not marked(handout(path, a=wrong), path).verdicts["t"].mark


def test_a_private_notebook_is_known_by_its_text_and_gets_a_column_of_its_own(tmp_path):
    cells = [("Answer", "a1", solution("x = [1, 2]")), ("Tests", "t1", "assert x == [1, 2]")]
    path = write_master(tmp_path, [("Plain", "intro", "# Week 1"), *cells])
    release.main([str(path), f"--out={tmp_path}/handout"])
    desk = Desk(tmp_path).roster(["id", "name", "Quiz week 10"], ["1", "Ann", "7"], ["2", "Bo", "7"])
    stripped = handout(path, a1="x = {1, 2}")
    for number, cell in enumerate(stripped.cells):
        cell.update(metadata={}, id=f"new{number}")
    desk.hand_in("1.ipynb", stripped)
    desk.hand_in("2.ipynb", handout(path, intro="# Another week", a1="y = 1"))
    assert [row["status"] for row in desk.mark(assignment=path).values()] == ["graded", "wrong assignment"]
    assert "right only with" in desk.reported("Automatic marks worth")[0]
    assert desk.grid("upload.csv")[:2] == [
        ["id", "name", "Quiz week 10", "quiz_week1"],
        ["1", "Ann", "7", "5"],
    ]
