"""Runs a student's code, inside the sandbox. It knows no answers: it only reports what the code gives.

Each line of standard input is a request, and each line of standard output the reply.
"""

import base64
import json
import os
import pickle
import sys
from typing import Any

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from nnkit import homework
from nnkit.homework.answers import name_of, plain
from nnkit.homework.draw import standard_id


class Notebook(InteractiveShell):
    def enable_gui(self, gui: object = None) -> None:
        """`%matplotlib inline` is harmless here."""

    def showtraceback(self, *_arguments: Any, **_options: Any) -> None:
        """Nobody reads it."""


class Student:
    def __init__(self, student_id: str) -> None:
        settings = Config({"HistoryManager": {"enabled": False}})
        self.shell = Notebook.instance(config=settings, ast_node_interactivity="none")
        self.id = self.shell.user_ns["student_id"] = student_id
        homework.start = lambda name, student_id="": homework.Assignment(name, self.id)
        homework.Assignment.check = lambda *_arguments: None  # type: ignore[method-assign]

    def run(self, source: str) -> dict[str, Any]:
        result = self.shell.run_cell(source, silent=True)
        if isinstance(result.error_in_exec, MemoryError):
            raise result.error_in_exec
        typed, self.shell.user_ns["student_id"] = (
            standard_id(self.shell.user_ns.get("student_id", "")),
            self.id,
        )
        return {"failed": not result.success, "typed_id": typed}

    def get(self, name: str) -> dict[str, Any]:
        value = self.shell.user_ns.get(name)
        return {"function": True} if callable(value) else {"value": plain(value)}

    def call(self, name: str, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> dict[str, Any]:
        value = plain(self.shell.user_ns[name](*arguments, **keywords))
        return {"value": value, "arguments": [plain(argument) for argument in arguments]}


def limit_resources(memory: int) -> None:
    if sys.platform == "linux":
        import resource

        limits = {resource.RLIMIT_AS: memory, resource.RLIMIT_FSIZE: 10**8, resource.RLIMIT_CORE: 0}
        if os.getppid() == 1:  # in the sandbox, where the count does not include the teacher's own processes
            limits[resource.RLIMIT_NPROC] = 16
        for kind, most in limits.items():
            resource.setrlimit(kind, (most, most))


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    for stream in (0, 1, 2):  # the student's input() and print() must not touch the conversation
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    student = Student(sys.argv[1])
    limit_resources(int(sys.argv[2]))
    for line in requests:
        action, *details = pickle.loads(base64.b64decode(line))
        try:
            reply = getattr(student, action)(*details)
        except MemoryError:
            os._exit(1)  # what filled the memory may still be there, so the marking starts afresh
        except BaseException as error:
            reply = {"mistake": name_of(error)}
        replies.write(json.dumps(reply).encode() + b"\n")


if __name__ == "__main__":
    main()
