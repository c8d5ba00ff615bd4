"""`python -m instructor.grade`, on a class that does everything that classes do; and its sandbox."""

import copy
import io
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import nbformat
import pytest

from instructor import marking, master
from instructor.grading import sandbox
from nnkit.homework.hints import hints
from tests import tables
from tests.grading.teacher import HW1, Desk, picked
from tests.lectures import ROOT
from tests.submissions import extended, notebook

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


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    try:
        sandbox.command([])
    except sandbox.NoSandbox as cause:
        pytest.skip(str(cause))
    desk = Desk(root := tmp_path_factory.mktemp("class"))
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
            marking.__file__,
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
            "011.ipynb": extended(notebook("hw1", "011"), probe, after="hw1-a1"),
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
            desk.hand_in(name, content)
        names = ["张伟", "=1+1", "<b>Li</b>", *(f"学生{n}" for n in range(4, 16))]
        roster = [["名单"], ["学号", "姓名"], *([f"{n:03}", name] for n, name in enumerate(names, 1))]
        (root / "roster.csv").write_bytes(tables.text(roster).encode("utf-8-sig"))
        before = {path: path.read_bytes() for path in (root / "交 作业").rglob("*.*") if path.is_file()}
        desk.mark("--seconds=5")
    assert {path: path.read_bytes() for path in (root / "交 作业").rglob("*.*") if path.is_file()} == before
    return desk


def solution(student_id):
    names = {"student_id": student_id}
    for cell in notebook("hw1", student_id).cells:
        if cell.id in ("hw1-setup", "hw1-a2") or cell.source.startswith("q2 ="):
            exec(cell.source, names)
    return [[int(value) for value in row] for row in names["trace"]]


def without(*numbers):
    marks = ["0" if number in numbers else mark for number, mark in enumerate(HW1.values(), 1)]
    return ["graded", str(sum(map(int, marks))), *marks]


def test_each_submission_gets_the_right_row(batch):
    rows, unmarked = batch.rows(), [""] * 7
    assert batch.grid()[0] == [
        "id",
        "name",
        "status",
        "total",
        *HW1,
        "q7",
        "adjust",
        "comment",
        "recheck",
        "stamp",
    ]
    assert {key: picked(row, "status", "total", *HW1) for key, row in rows.items()} == {
        "001": without(),  # right, though noisy
        "002": without(3),
        "003": without(1, 2, 3, 4, 5, 6),
        "004": ["open", "", "2", "3", "", "3", "0", "3"],  # an endless function; a blank, and an endless loop
        "005": ["open", "", "2", "", "3", "3", "2", "3"],  # hungry for memory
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
    assert batch.sheet.read_bytes().startswith(b"\xef\xbb\xbf")
    assert (rows["001"]["name"], rows["002"]["name"]) == ("张伟", "'=1+1")
    assert batch.grid("upload-unfinished.csv")[3] == ["002", "'=1+1", "13"]


def test_the_pages(batch):
    pages = {path.stem: path.read_text(encoding="utf-8") for path in (batch.root / "out").rglob("*.*")}
    for student, mistake in [("002", "sign"), ("003", "blank"), ("009", "raises")]:
        assert hints()[mistake] in pages[student]
    assert "could not be marked automatically" in pages["004"]
    assert "is not yours" in pages["015"]
    assert "No file" in pages["010"]
    assert "<script" not in pages["written"]
    everything = "".join(page for name, page in pages.items() if name.isdigit() or name == "report")
    assert [text for text in ("LEAK", "require", "mistake=", "theorem bounds") if text in everything] == []
    assert "<b>" not in pages["003"] + pages["written"]
    assert batch.reported("Marks left open") == [
        "004 学生4 q3: still running after 5 seconds (--seconds), in 004.ipynb",
        "005 学生5 q2: Python stopped, or needed over 2 GB (--memory), in 005.ipynb",
    ]
    for line in [
        "0019.ipynb",
        "013 (1).ipynb, 013.ipynb",
        "012.pdf",
        "015 学生15: '001'",
        "1 x q3: the sign",
    ]:
        assert line in pages["report"]


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path).roster(["ID", "Name"], ["007", "张伟"])


def test_without_a_sandbox_it_runs_only_on_trust(desk, monkeypatch, capsys):
    probe = CONFINED.format(paths=[str(desk.root / "roster.csv")], port=0).replace("tries +=", "_unused =")
    desk.hand_in("007.ipynb", extended(notebook("hw1", "007"), probe, after="hw1-a1"))
    monkeypatch.setattr(shutil, "which", lambda _name: None)
    with pytest.raises(SystemExit, match="(?s)no sandbox.*install bubblewrap.*--trust"):
        desk.mark("--jobs=1")
    assert not (desk.root / "out").exists()
    assert desk.mark("--trust")["007"]["q1"] == "0"  # so the test of the sandbox can fail
    assert "no sandbox" in capsys.readouterr().err


@pytest.fixture
def bwrap(tmp_path, monkeypatch):
    """Puts a script in bubblewrap's place."""
    if not (real := shutil.which("bwrap")):
        pytest.skip("bubblewrap is not installed")

    def replace(line):
        (script := tmp_path / "bwrap").write_text(f'#!/bin/sh\n{line}\nexec {real} "$@"', encoding="utf-8")
        script.chmod(0o755)
        monkeypatch.setattr(shutil, "which", lambda _name: str(script))

    return replace


def test_a_failing_bubblewrap_has_its_say(desk, bwrap):
    bwrap("echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    desk.hand_in("007.ipynb", notebook("hw1", "007"))
    with pytest.raises(SystemExit, match="installed, but fails:\nbwrap: setting up uid map") as stop:
        desk.mark("--jobs=1")
    assert "install bubblewrap" not in str(stop.value)


def test_a_bubblewrap_without_the_option_size_still_confines(desk, bwrap):
    assert "--size" in sandbox.command([])
    bwrap("""case " $* " in *" --size "*) echo 'bwrap: Unknown option --size' >&2; exit 1;; esac""")
    probe = CONFINED.format(paths=[str(desk.root / "roster.csv")], port=0).replace("tries +=", "_unused =")
    desk.hand_in("007.ipynb", extended(notebook("hw1", "007"), probe, after="hw1-a1"))
    assert desk.mark("--jobs=1")["007"]["total"] == "16"


@pytest.mark.skipif(sys.platform != "linux", reason="looks at /proc")
def test_ctrl_c_ends_the_run_and_the_students_code(desk):
    sign = desk.root / "pid"
    endless = (
        f"import os, pathlib\npathlib.Path({str(sign)!r}).write_text(str(os.getpid()))\nwhile True: pass"
    )
    desk.hand_in("007.ipynb", extended(notebook("hw1", "007"), endless))
    command = [sys.executable, "-m", "instructor.grade", *desk.words(), "--trust", "--seconds=9999"]
    settings = {"cwd": ROOT, "env": os.environ | {"PATH": ""}, "start_new_session": True}  # no bubblewrap
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **settings) as process:
        wait_until(lambda: sign.exists() and sign.read_text())
        os.killpg(process.pid, signal.SIGINT)
        said = process.communicate(timeout=120)[1]
    assert (process.returncode, "Stopped." in said, "Traceback" in said, "Warning" in said) == (
        130,
        True,
        False,
        False,
    )
    assert not (desk.root / "out").exists()
    program = Path("/proc", sign.read_text(), "exe")
    wait_until(lambda: not program.exists())


def wait_until(condition):
    for _attempt in range(1200):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("it never happened")
