"""The last release, from the repository's history."""

import functools
import io
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from tests.lectures import ROOT

COMMIT = "28fb33d"


@functools.cache
def _unpacked():
    command = ["git", "archive", "--format=zip", "-0", COMMIT]
    if not shutil.which("git") or (done := subprocess.run(command, cwd=ROOT, capture_output=True)).returncode:
        return None
    scratch = tempfile.TemporaryDirectory()  # removed when the tests end
    zipfile.ZipFile(io.BytesIO(done.stdout)).extractall(scratch.name)
    return scratch


def checkout():
    if (scratch := _unpacked()) is None:
        pytest.skip(f"needs git, and a clone whose history has {COMMIT}")
    return Path(scratch.name)


def python(*words):
    """What Python prints, with the last release's nnkit and instructor in place of today's."""
    settings = os.environ | {"PYTHONPATH": str(checkout()), "PYTHONUTF8": "1"}
    settings["PATH"] = ""  # no bubblewrap, whose sandbox would show only the installed nnkit
    done = subprocess.run([sys.executable, *words], cwd=checkout(), env=settings, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()
