"""A student's notebook, running in another process. Whatever stops it costs only that statement or call."""

import base64
import json
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from instructor.grading.sandbox import SETTINGS
from nnkit.homework.stopwatch import CELL_SECONDS

_LONGEST_REPLY = 10_000_000
_SECONDS_TO_START = 120
LIMITS_IN_ALL = 10  # a whole notebook may take this many times the limit for one statement

Reply = dict[str, Any]


class Stopped(BaseException):
    """The student's Python met a limit. No `except Exception` may take this for a wrong answer."""


class OutOfTime(BaseException):
    """The notebook as a whole is over its time."""


@dataclass(frozen=True)
class SandboxLimits:
    sandbox: list[str]
    seconds: float
    memory: int


# Students are told CELL_SECONDS. The marking waits longer, as its machine may be slower than theirs.
DEFAULT_LIMITS = SandboxLimits([], 3 * CELL_SECONDS, 2 * 10**9)


class Session:
    def __init__(self, student_id: str, limits: SandboxLimits, folder: str) -> None:
        self._id, self._limits, self._folder = student_id, limits, folder
        self._process: subprocess.Popen[bytes] | None = None
        self._history: list[tuple[Any, ...]] = []  # what brings a new process to the present state
        self._left_in_all, self._left = LIMITS_IN_ALL * limits.seconds, limits.seconds
        self.typed_id = student_id

    def run(self, cell: str, ran_for_student: bool = False) -> Iterator[list[Any]]:
        """Run a cell. After each statement, it yields the questions whose checks that called."""
        reply = self._advance("load", cell, ran_for_student)
        while reply.get("more"):
            reply = self._advance("step")
            self.typed_id = str(reply.get("typed_id", self.typed_id))[:40]
            yield checks if isinstance(checks := reply.get("checks"), list) else []

    def resume(self) -> None:
        """Have the notebook running, and give the next requests their time."""
        while self._process is None:
            self._start()
            for place in range(len(self._history)):
                if self._perform(place) is None:
                    break
        self._left = self._limits.seconds

    def _advance(self, *request: Any) -> Reply:
        reply = None
        while reply is None:
            self.resume()
            self._history.append(request)
            if (reply := self._perform(-1)) is None:
                request = self._history.pop()
        return reply

    def _perform(self, place: int) -> Reply | None:
        """A request that stops Python is replaced by one that passes its code over."""
        self._left = self._limits.seconds
        try:
            return self.ask(*self._history[place])
        except Stopped as cause:
            is_step = self._history[place][0] == "step"
            self._history[place] = ("step", str(cause)) if is_step else ("load", "", False)
            return None

    def _start(self) -> None:
        python = [sys.executable, "-X", "utf8", "-m", "instructor.grading.inside.worker"]
        self._process = process = subprocess.Popen(
            [*self._limits.sandbox, *python, self._id, str(self._limits.memory)],
            cwd=self._folder,
            env=os.environ | SETTINGS,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        if self._exchange(("load", "", False), _SECONDS_TO_START) is None:
            process.kill()
            said = process.communicate()[1].decode(errors="replace").strip().rpartition("\n")[2]
            raise ValueError(
                f"Python does not start for the marking: {said or 'it gives no reason'}\n"
                'Install this checkout with pip install -e ".[grading]", or raise --memory.'
            )

    def ask(self, *request: Any) -> Reply:
        if self._left_in_all <= 0:
            raise OutOfTime
        if self._process is None:
            return {"value": None}  # it was stopped, and the next one starts afresh
        began = time.monotonic()
        reply = self._exchange(request, self._left)
        spent = time.monotonic() - began
        self._left -= spent
        self._left_in_all -= spent if reply is not None else max(spent, self._limits.seconds / 2)
        if reply is None:
            self.close()
            if self._left <= 0:
                raise Stopped(f"still running after {self._limits.seconds:g} seconds (--seconds)")
            raise Stopped(f"Python stopped, or needed over {self._limits.memory / 1e9:g} GB (--memory)")
        return reply

    def _exchange(self, request: tuple[Any, ...], seconds: float) -> Reply | None:
        """The reply, or None if the process ends or is out of time. It is JSON, which runs no code."""
        process: Any = self._process
        line = base64.b64encode(pickle.dumps(request)) + b"\n"
        watchdog = threading.Timer(seconds, process.kill)
        watchdog.start()
        try:
            process.stdin.write(line)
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
