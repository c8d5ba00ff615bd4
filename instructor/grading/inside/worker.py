"""The program in the sandbox. Each line of its input is a request, and each line of its output the reply."""

import base64
import json
import os
import pickle
import queue
import sys
import threading
from typing import IO, Any

from instructor.grading.inside import wire
from instructor.grading.inside.chance import Chance
from instructor.grading.inside.notebook import Notebook
from instructor.grading.inside.statements import ANY_NAME
from nnkit.homework.answers import name_of

Reply = dict[str, Any]


class Worker:
    """Each public method answers one kind of request."""

    def __init__(self, student_id: str) -> None:
        self._notebook, self._chance = Notebook(student_id), Chance()

    def load(self, cell: str, ran_for_student: bool) -> Reply:
        self._notebook.load(cell, ran_for_student)
        return {"more": bool(self._notebook.waiting)}

    def step(self, trouble: str = "") -> Reply:
        notebook = self._notebook
        notebook.checks.clear()
        if notebook.waiting:
            notebook.step(trouble)
        return {"more": bool(notebook.waiting), "checks": notebook.checks, "typed_id": notebook.typed_id}

    def about(self, name: str) -> Reply:
        notebook = self._notebook
        value = notebook.shell.user_ns.get(name, ...)
        code = getattr(value, "__code__", None)
        return {
            "defined": name in notebook.shell.user_ns,
            "unfinished": name in notebook.unfinished,
            "trouble": notebook.doubt_about(
                name, *(code.co_names if code else ()), *[ANY_NAME] * (value is ...)
            ),
            "by_chance": self._chance.was_used(),
            "code": hash(code) if code else None,
        }

    def get(self, name: str) -> Reply:
        return {"value": wire.pack(self._notebook.shell.user_ns[name])}

    def attribute(self, owner: Any, name: str) -> Reply:
        return {"value": wire.pack(getattr(owner, name))}

    def call(self, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Reply:
        value = function(*arguments, **keywords)
        same_as = [place for place, argument in enumerate(arguments) if argument is value]
        return {"value": wire.pack(value), "arguments": wire.pack(arguments), "same_as": same_as}

    def rebind(self, name: str, *value: Any) -> Reply:
        """Give the name this value, or with none, delete it."""
        self._notebook.shell.user_ns.pop(name, None)
        self._notebook.shell.user_ns.update(zip([name], value, strict=False))
        return {"value": None}

    def reply(self, request: bytes) -> str:
        self._notebook.trouble = ""
        try:
            action, *details = pickle.loads(base64.b64decode(request))
            reply = getattr(self, action)(*details)
            return json.dumps({"trouble": self._notebook.trouble} | reply)
        except BaseException as error:
            self._notebook.examine(error)
            kind = next(kind.__name__ for kind in type(error).__mro__ if kind.__module__ == "builtins")
            return json.dumps({"trouble": self._notebook.trouble, "mistake": name_of(error), "error": kind})


def limit_resources(memory: int) -> None:
    if sys.platform == "linux":
        import resource

        limits = {resource.RLIMIT_AS: memory, resource.RLIMIT_FSIZE: 10**8, resource.RLIMIT_CORE: 0}
        if os.getppid() == 1:  # in the sandbox, where the count does not include the teacher's own processes
            limits[resource.RLIMIT_NPROC] = 16
        for kind, most in limits.items():
            resource.setrlimit(kind, (most, most))


def listen(pipe: IO[bytes], requests: queue.SimpleQueue[bytes]) -> None:
    for line in pipe:
        requests.put(line)
    os._exit(0)  # the marking was stopped, so an endless loop must not live on


def main() -> None:
    pipe, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    worker, requests = Worker(sys.argv[1]), queue.SimpleQueue[bytes]()
    for stream in (0, 1, 2):  # the student's print() must not touch the conversation
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    threading.Thread(target=listen, args=(pipe, requests), daemon=True).start()
    limit_resources(int(sys.argv[2]))
    try:
        while True:
            replies.write(worker.reply(requests.get()).encode() + b"\n")
            replies.flush()
    finally:
        os._exit(1)  # what filled the memory may still be there, so the marking starts afresh


if __name__ == "__main__":
    main()
