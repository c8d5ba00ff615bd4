"""Make the students' copies from the masters: `python -m instructor.release [MASTER --out FOLDER]`."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import nbformat

from instructor import handout, marking, master
from instructor.grading import marker
from instructor.grading.session import DEFAULT_LIMITS
from instructor.refresh import LECTURES, stored
from nnkit.homework import Draw

PROBES = LECTURES.parent / "nnkit" / "homework" / "probes.json"


def copy_of(path: Path) -> bytes:
    return stored(handout.student_copy(nbformat.read(path, as_version=4)))


def keys_in(path: Path) -> dict[str, marking.Key]:
    """The key of each function that a master asks for, by the function's name."""
    keys: dict[str, marking.Key] = {}
    for part in master.load(path).automatic:
        names: dict[str, Any] = {"student_id": "", **dict.fromkeys(part.answers)}
        exec(part.prelude, names)
        names["require"] = lambda *call, part=part: keys.update(zip(part.answers, call[3:], strict=False))
        exec(part.source, names)
    return keys


def public_probes() -> bytes:
    """Arguments and results only, so that the wheel holds no solution to a function."""
    keys = {name: key for path in master.paths() for name, key in keys_in(path).items()}
    recorded = {name: key.record(Draw("public", name), marking.PUBLIC_PROBES) for name, key in keys.items()}
    rounded = json.loads(json.dumps(recorded), parse_float=lambda text: round(float(text), 9) + 0.0)
    return (
        "{\n" + ",\n".join(f'"{name}": {json.dumps(rounded[name])}' for name in rounded) + "\n}\n"
    ).encode()


def prove(path: Path) -> str:
    """Mark the master's solutions as a student's would be. Raises unless they get every automatic mark."""
    assignment = master.load(path)
    if faults := marker.faults_of(assignment, DEFAULT_LIMITS):
        lines = [f"  {column}: {cause}" for column, cause in faults.items()]
        remedy = (
            "Mend the solution or the test. A test runs outside the student's Python: it cannot pass its own "
            "functions in, compare objects, see printing or read files. See docs/homework.md."
        )
        raise ValueError(
            "\n".join([f"{path.name} was not released: its own solutions fail.", *lines, remedy])
        )
    automatic = sum(part.points for part in assignment.automatic)
    return (
        f"{path.name}: its solutions get all {automatic:g} automatic points, of {assignment.points:g} in all"
    )


def release(path: Path, folder: Path) -> None:
    proof = prove(path)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / path.name).write_bytes(copy_of(path))
    print(proof)


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m instructor.release", description=__doc__)
    parser.add_argument("master", nargs="?", type=Path, help="a private master; default: the course's own")
    parser.add_argument(
        "--out", type=Path, default=Path("release"), help="where its copy goes; default: release"
    )
    arguments = parser.parse_args(argv)
    if arguments.master and not arguments.master.is_file():
        parser.error(f"there is no file {arguments.master}")
    if arguments.master and (arguments.out / arguments.master.name).exists():
        sys.exit(f"{arguments.out / arguments.master.name} exists already. Move it, or choose another --out.")
    try:
        if arguments.master:
            release(arguments.master, arguments.out)
        else:
            PROBES.write_bytes(public_probes())  # the proofs use them
            for path in master.paths():
                release(path, LECTURES / "homework")
    except ValueError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
