"""A student's notebook, running in another process. Whatever stops it costs only that cell or call."""

import base64
import json
import os
import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from instructor.grading.sandbox import ONE_THREAD
from nnkit.homework.hints import Mistake, hints

_WORKER = (Path(__file__).parent / "worker.py").read_text(encoding="utf-8")
_LONGEST_REPLY = 2_000_000
_SECONDS_TO_START = 120
_LIMITS_IN_ALL = 20  # a whole notebook may take this many times the limit for one cell


class TooSlow(BaseException):
    """The notebook as a whole is over its time. No `except Exception` may take this for a wrong answer."""


class CannotStart(BaseException):
    """The assignment's own first cell fails, which is no fault of the student's."""


@dataclass(frozen=True)
class Limits:
    sandbox: list[str]
    seconds: float
    memory: int


class Session:
    def __init__(self, setup: str, cells: list[str], student_id: str, limits: Limits, folder: str) -> None:
        self._setup, self._cells, self._id, self._limits, self._folder = (
            setup,
            cells,
            student_id,
            limits,
            folder,
        )
        self._process: subprocess.Popen[bytes] | None = None
        self._left_in_all, self._left = _LIMITS_IN_ALL * limits.seconds, limits.seconds
        self.failures: dict[str, str] = {}  # the mistake, by the cell's source
        self.typed_id = student_id

    def begin_question(self) -> None:
        """Run the notebook unless it is running, and give the next calls their time."""
        while self._process is None:
            self._start()
            for source in self._cells:
                if self._process and self.failures.get(source) not in ("endless", "memory"):
                    self._run(source)
        self._left = self._limits.seconds

    def _start(self) -> None:
        python = [sys.executable, "-X", "utf8", "-c", _WORKER, self._id, str(self._limits.memory)]
        pipes: dict[str, Any] = {
            "stdin": subprocess.PIPE,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.DEVNULL,
        }
        self._process = subprocess.Popen(
            [*self._limits.sandbox, *python], cwd=self._folder, env=os.environ | ONE_THREAD, **pipes
        )
        if (self._exchange(("run", self._setup), _SECONDS_TO_START) or {"failed": True}).get("failed", True):
            raise CannotStart

    def _run(self, source: str) -> None:
        self._left = self._limits.seconds
        try:
            reply = self._ask("run", source)
        except Mistake as mistake:
            self.failures[source] = mistake.name
            return
        if reply.get("failed"):
            self.failures[source] = "cell_fails"
        if reply.get("typed_id") != self._id:
            self.typed_id = str(reply.get("typed_id"))[:40]

    def answer(self, name: str) -> Any:
        """The variable as plain numbers, or a function that calls the student's."""
        reply = self._ask("get", name)
        return partial(self._call, name) if reply.get("function") else reply.get("value")

    def _call(self, name: str, *arguments: Any, **keywords: Any) -> Any:
        reply = self._ask("call", name, arguments, keywords)
        for before, after in zip(arguments, reply["arguments"], strict=True):
            if isinstance(before, np.ndarray) and not np.array_equal(before, after):
                raise Mistake("in_place")
        return reply["value"]

    def _ask(self, *request: Any) -> dict[str, Any]:
        if self._left_in_all <= 0:
            raise TooSlow
        began = time.monotonic()
        reply = self._exchange(request, self._left)
        spent = time.monotonic() - began
        self._left -= spent
        self._left_in_all -= spent if reply is not None else max(spent, self._limits.seconds / 2)
        if reply is None:
            self.close()
            raise Mistake("endless" if self._left <= 0 else "memory")
        if "mistake" in reply:
            raise Mistake(reply["mistake"] if str(reply["mistake"]) in hints() else "wrong")
        return reply

    def _exchange(self, request: tuple[Any, ...], seconds: float) -> dict[str, Any] | None:
        """The reply, or None if the process ends or is out of time. It is JSON, which runs no code."""
        process: Any = self._process
        watchdog = threading.Timer(seconds, process.kill)
        watchdog.start()
        try:
            process.stdin.write(base64.b64encode(pickle.dumps(request)) + b"\n")
            process.stdin.flush()
            reply = json.loads(process.stdout.readline(_LONGEST_REPLY))
        except (OSError, ValueError, RecursionError):
            return None
        finally:
            watchdog.cancel()
        return reply if isinstance(reply, dict) else None

    def close(self) -> None:
        if self._process is not None:
            with suppress(OSError), self._process:
                self._process.kill()
            self._process = None
