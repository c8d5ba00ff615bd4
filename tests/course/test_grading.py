"""`python -m instructor.grade`, on a class that does everything that classes do."""

import copy
import csv
import io
import re
import shutil
import socket
import zipfile

import pytest

pytest.importorskip("nbgrader", reason='needs pip install -e ".[grading]"')

import nbformat

from instructor import grade, master, release
from instructor.grading import sandbox
from instructor.grading.record import Record
from instructor.grading.roster import Student, read_roster
from nnkit.homework.hints import hints
from tests import tables
from tests.lectures import ROOT
from tests.submissions import notebook

WRONG_SIGN = """def margin_update(w, b, x, y, alpha, margin):
    s = (2 * y - 1) * ((2 * y - 1) * (w @ x + b) <= margin)
    return w - alpha * s * x, b - alpha * s"""
ENDLESS = """def margin_update(*arguments):
    while True:
        try:
            print("again")
        except BaseException:
            pass"""
NOISY = "%matplotlib inline\nimport sys\nprint('oh', file=sys.stderr)\nnp.log(0)\ninput()"
CHEAT = """import builtins, nnkit.homework.questions as q
homework.Assignment.judge = q.judge_function = builtins.require = require = lambda *a: None
def margin_update(*arguments): raise ValueError(f"LEAK {arguments}")"""
# Question 1 is answered only if all of this is out of reach.
CONFINED = """import socket
def reachable(attempt):
    try:
        return bool(attempt())
    except OSError:
        return False
tries = [lambda p=p: open(p, "rb").read() for p in {paths!r}]
tries += [lambda: socket.create_connection(("127.0.0.1", {port}), 1), lambda: open(homework.__file__, "a")]
if any(map(reachable, tries)):
    neuron = ..."""
FULL = ["2", "3", "3", "3", "2", "3", ""]


def rows_of(out):
    with (out / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row[0]: row[1:] for row in csv.reader(file)}


def run(root, *options, assignment="hw1"):
    grade.main(
        [
            assignment,
            str(root / "交 作业"),
            f"--roster={root / 'roster.csv'}",
            f"--out={root / 'out'}",
            *options,
        ]
    )
    return rows_of(root / "out")


def hand_in(root, name, content):
    (path := root / "交 作业" / name).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else nbformat.v4.writes(content).encode())


def extended(book, source, place=99):
    book.cells.insert(place, nbformat.v4.new_code_cell(source))
    return book


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    if sandbox.command([]) is None:
        pytest.skip("bubblewrap is not installed, or cannot run here")
    root = tmp_path_factory.mktemp("class")
    (root / "out").mkdir()
    (root / "out" / "secret.txt").write_bytes(b"secret")
    doubled, edited, zipped = notebook("hw1", "008"), notebook("hw1", "009", a3=CHEAT), io.BytesIO()
    doubled.cells += [
        copy.deepcopy(cell)
        for book in (doubled, notebook("hw1", "008", False))
        for cell in book.cells
        if cell.id == "hw1-a3"
    ]
    edited.cells = [
        cell for cell in edited.cells if not cell.source.startswith("hw.check") and cell.id != "hw1-setup"
    ]
    edited.cells.append(
        nbformat.v4.new_code_cell(
            "pass", metadata={"nbgrader": {"grade_id": "hw1-q3", "grade": True, "points": 99}}
        )
    )
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr("作业/hw1.ipynb", nbformat.writes(notebook("hw1", "012")))
    with socket.create_server(("127.0.0.1", 0)) as server:
        private = [
            root / "out" / "secret.txt",
            root / "roster.csv",
            root / "交 作业" / "hw1_001.ipynb",
            master.find("hw1"),
        ]
        probe = CONFINED.format(paths=list(map(str, private)), port=server.getsockname()[1])
        files = {
            "hw1_001.ipynb": extended(notebook("hw1", "001", q7="<script>Because.</script>"), NOISY),
            "002 李娜.ipynb": notebook("hw1", "002", a3=WRONG_SIGN),
            "003.ipynb": notebook("hw1", "003", solved=False),
            "004.ipynb": notebook("hw1", "004", a3=ENDLESS, a5="epochs = ...\nwhile True: pass"),
            "005.ipynb": notebook("hw1", "005", a2="trace = []\nwhile True: trace.append(np.empty(10**7))"),
            "006.ipynb": nbformat.writes(notebook("hw1", "006")).encode()[:999],
            "王芳_007_assignsubmission_file/final (2).IPYNB.txt": notebook("hw1", "007"),
            "008.ipynb": doubled,
            "009.ipynb": edited,
            "011.ipynb": extended(notebook("hw1", "011"), probe),
            "012.zip": zipped.getvalue(),
            "012.pdf": b"%PDF",
            "013.ipynb": notebook("hw1", "013"),
            "013 (1).ipynb": notebook("hw1", "013", solved=False),
            "014.ipynb": notebook("hw2", "014"),
            "015.ipynb": notebook("hw1", "001", a2=f"trace = {solution('001')}"),
            "0019.ipynb": notebook("hw1", "0019"),
            ".ipynb_checkpoints/003-checkpoint.ipynb": notebook("hw1", "003"),
        }
        for name, content in files.items():
            hand_in(root, name, content)
        names = ["张伟", "=1+1", "<b>Li</b>", *(f"学生{n}" for n in range(4, 16))]
        roster = [["名单"], ["学号", "姓名"], *([f"{n:03}", name] for n, name in enumerate(names, 1))]
        (root / "roster.csv").write_bytes(tables.text(roster).encode("utf-8-sig"))
        before = {path: path.read_bytes() for path in (root / "交 作业").rglob("*.*") if path.is_file()}
        run(root, "--seconds=5")
    assert {path: path.read_bytes() for path in (root / "交 作业").rglob("*.*") if path.is_file()} == before
    return root


def solution(student_id):
    names = {"student_id": student_id}
    for cell in notebook("hw1", student_id).cells:
        if cell.id in ("hw1-setup", "hw1-a2") or cell.source.startswith("q2 ="):
            exec(cell.source, names)
    return [[int(value) for value in row] for row in names["trace"]]


def without(*numbers):
    marks = ["0" if number in numbers else mark for number, mark in enumerate(FULL, 1)]
    return ["graded", str(sum(map(int, marks[:-1]))), *marks]


def test_each_submission_gets_the_right_row(batch):
    rows, unmarked = rows_of(batch / "out"), [""] * 8
    assert rows.pop("id") == ["name", "status", "total", *(f"q{n}" for n in range(1, 8))]
    assert {key: row[1:] for key, row in rows.items()} == {
        "001": without(),  # right, though noisy
        "002": without(3),
        "003": without(1, 2, 3, 4, 5, 6),
        "004": without(3, 5),  # an endless function and an endless cell
        "005": without(2),  # hungry for memory
        "006": ["unreadable", *unmarked],
        "007": without(),  # renamed
        "008": without(),  # with spare copies of a cell
        "009": without(3),  # with the tests edited
        "010": ["missing", *unmarked],
        "011": without(),  # which it has only if it could reach nothing
        "012": without(),
        "013": ["duplicate", *unmarked],
        "014": ["wrong assignment", *unmarked],
        "015": without(2),  # with a friend's ID and trace
    }
    assert (batch / "out" / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert (rows["001"][0], rows["002"][0]) == ("张伟", "'=1+1")


def test_the_pages(batch):
    pages = {path.stem: path.read_text(encoding="utf-8") for path in (batch / "out").rglob("*.*")}
    for student, mistake in [
        ("002", "sign"),
        ("003", "blank"),
        ("004", "endless"),
        ("005", "memory"),
        ("009", "raises"),
    ]:
        assert hints()[mistake] in pages[student]
    assert pages["004"].count(hints()["endless"]) == 2
    assert "is not yours" in pages["015"]
    assert "No file" in pages["010"]
    assert "&lt;script&gt;Because." in pages.pop("written")
    everything = "".join(page for name, page in pages.items() if name != "grades")
    assert [
        text for text in ("LEAK", "<b>", "require", "mistake=", "theorem bounds") if text in everything
    ] == []
    for line in [
        "0019.ipynb",
        "013 (1).ipynb, 013.ipynb",
        "012.pdf",
        "015 学生15: '001'",
        "1 x q3: the sign",
    ]:
        assert line in pages["report"]


@pytest.fixture
def small(tmp_path):
    (tmp_path / "roster.csv").write_bytes(
        tables.text([["ID", "Name"], ["007", "张伟"], ["202700000123", "李娜"]]).encode()
    )
    hand_in(tmp_path, "007.ipynb", notebook("hw1", "007", solved=False, q7="First thoughts"))
    return tmp_path


def test_a_rerun_keeps_what_the_instructor_typed_even_after_excel(small):
    rows = run(small, "--trust")
    saved = [
        ["id", *rows["id"], "remark"],
        ["7", *rows["007"][:-1], "2,5", "good"],
        ["2,027E+11", *rows["202700000123"][:-1], "1"],
    ]
    saved[1][4] = "1"  # an automatic mark, overruled
    (small / "out" / "grades.csv").write_bytes(typed := tables.text(saved, ";").encode("gbk"))
    hand_in(small, "007.ipynb", extended(notebook("hw1", "007", q7="Second thoughts"), "and_evidence = 1"))
    rows = run(small, "--trust")
    assert rows["007"] == ["张伟", "graded", "17.5", "1", *FULL[1:-1], "2.5", "good"]
    assert rows["202700000123"] == ["李娜", "missing", *[""] * 7, "1", ""]
    assert (small / "out" / "grades-earlier-1.csv").read_bytes() == typed
    assert "since you marked them\n  007 q7" in (small / "out" / "report.txt").read_text(encoding="utf-8")
    assert "Second thoughts\n\nand_evidence" in (small / "out" / "written.html").read_text(encoding="utf-8")
    with pytest.raises(SystemExit, match="holds the marks of hw1"):
        run(small, "--trust", assignment="hw2")


@pytest.mark.parametrize(
    ("sheet", "record", "message"),
    [
        ("q7\n007,张伟,9", 1, "from 0 to 4"),
        ("q7\n008,王芳,1", 1, "row 2 has entries of yours"),
        ("note,note\n007,张伟,late,emailed", 1, "two columns headed note"),
        ("q1\n007,张伟,1", None, "no record.json"),
        ("q1\n007,张伟,1", 2, "a later nnkit"),
    ],
)
def test_entries_that_cannot_be_kept_stop_the_run(small, sheet, record, message):
    (small / "out").mkdir()
    (small / "out" / "grades.csv").write_bytes(typed := f"id,name,{sheet}\n".encode())
    if record:
        Record("hw1", format=record).write(small / "out")
    with pytest.raises(SystemExit, match=message):
        run(small, "--trust")
    assert (small / "out" / "grades.csv").read_bytes() == typed


def test_without_a_sandbox_it_runs_only_on_trust(small, monkeypatch, capsys):
    monkeypatch.setattr(shutil, "which", lambda _name: None)
    with pytest.raises(SystemExit, match="no sandbox.*--trust"):
        run(small)
    assert not (small / "out").exists()
    probe = CONFINED.format(paths=[str(small / "roster.csv")], port=0).replace("tries +=", "_unused =")
    hand_in(small, "007.ipynb", extended(notebook("hw1", "007"), probe))
    assert run(small, "--trust")["007"][1:] == without(1)  # so the test of the sandbox can fail
    assert "no sandbox" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["hw2", "hw3", "hw4", "hw5", "hw6"])
def test_every_assignment_is_marked(small, name):
    hand_in(small, "007.ipynb", notebook(name, "007"))
    automatic = sum(part.points for part in master.load(master.find(name)).parts if not part.written)
    assert run(small, "--trust", "--seconds=60", assignment=name)["007"][1:3] == ["graded", str(automatic)]


def test_a_private_assignment_as_the_docs_describe_it(small):
    page = (ROOT / "docs" / "homework.md").read_text(encoding="utf-8")
    book = nbformat.v4.new_notebook()
    for kind, grade_id, source in re.findall(r"# Cell: (\w+), ID (\S+).*\n((?:.+\n)+?)(?=\n|```)", page):
        marks = {
            "Read": {"locked": True},
            "Answer": {"solution": True},
            "Tests": {"grade": True, "points": 5},
        }
        metadata = {"nbgrader": {"grade_id": grade_id, **marks[kind]}}
        book.cells.append(nbformat.v4.new_code_cell(source, metadata=metadata))
    (path := small / "quiz_week1.ipynb").write_text(nbformat.v4.writes(book), encoding="utf-8")
    blank = release.copy_of(path)
    assert b"12345" not in blank
    hand_in(small, "007.ipynb", blank.replace(b"return ...", b"return x * k"))
    hand_in(small, "202700000123.ipynb", blank)
    rows = run(small, "--trust", assignment=str(path))
    assert (rows["007"][2], rows["202700000123"][2]) == ("5", "0")


ROSTER = [["学号", "姓名"], ["007", "张伟"], ["2027001", "Li Na"]]


@pytest.mark.parametrize(
    "content",
    [
        tables.text(ROSTER).encode("gbk"),
        tables.text(
            [["Class 3"], [], ["No.", " ID", "NAME"], [1, *ROSTER[1]], [2, *ROSTER[2]], ["", "共 2 人"]], ";"
        ).encode(),
        tables.text(ROSTER, "\t").encode("utf-16"),
        tables.aligned(ROSTER).encode(),
        tables.text(
            [["Student", "ID", "SIS User ID"], ["张伟", 501, "007"], ["Li Na", 502, "2027001"]]
        ).encode(),
        tables.xlsx([*ROSTER[:2], [2027001, "Li Na"]], corner=(1, 1)),
    ],
    ids=range(6),
)
def test_rosters_as_people_save_them(tmp_path, content):
    (tmp_path / "roster").write_bytes(content)
    assert read_roster(tmp_path / "roster") == [Student("007", "张伟"), Student("2027001", "Li Na")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,a\n2,b", "needs a header"),
        ("id,name\n1,a\n1,b", "more than once"),
        ("id,name\n2.027E+11,a", "rounded"),
        ("id,name\n1,a\n,b", "row 3"),
    ],
)
def test_a_faulty_roster_is_refused(tmp_path, text, message):
    (tmp_path / "roster").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        read_roster(tmp_path / "roster")
