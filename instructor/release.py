"""Make the students' copies from the masters: `python -m instructor.release [MASTER --out FOLDER]`."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import nbformat

from instructor import marking, master
from instructor.refresh import LECTURES, stored
from nnkit.homework import Draw

PROBES = LECTURES.parent / "nnkit" / "homework" / "probes.json"


def copy_of(path: Path) -> bytes:
    return stored(master.student_copy(nbformat.read(path, as_version=4)))


def keys_in(path: Path) -> dict[str, marking.Key]:
    """The key of each function that a master asks for, by the function's name."""
    assignment = master.load(path)
    keys: dict[str, marking.Key] = {}
    for part in assignment.parts:
        if not part.written:
            names: dict[str, Any] = {"student_id": "", **dict.fromkeys(part.answers)}
            exec(f"{assignment.setup}\n{assignment.hidden_setup}", names)
            exec(
                part.source,
                names
                | {
                    "require": lambda *call, part=part: keys.update(zip(part.answers, call[3:], strict=False))
                },
            )
    return keys


def public_probes() -> bytes:
    """Arguments and results only, so that the wheel holds no solution to a function."""
    keys = {name: key for path in master.paths() for name, key in keys_in(path).items()}
    recorded = {name: key.record(Draw("public", name), marking.PUBLIC_PROBES) for name, key in keys.items()}
    rounded = json.loads(json.dumps(recorded), parse_float=lambda text: round(float(text), 9) + 0.0)
    return (
        "{\n" + ",\n".join(f'"{name}": {json.dumps(rounded[name])}' for name in rounded) + "\n}\n"
    ).encode()


def generated() -> dict[Path, bytes]:
    return {LECTURES / "homework" / path.name: copy_of(path) for path in master.paths()} | {
        PROBES: public_probes()
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m instructor.release", description=__doc__)
    parser.add_argument("master", nargs="?", type=Path, help="a private master; default: the course's own")
    parser.add_argument(
        "--out", type=Path, default=Path("release"), help="where its copy goes; default: release"
    )
    arguments = parser.parse_args()
    if arguments.master and not arguments.master.is_file():
        parser.error(f"there is no file {arguments.master}")
    if arguments.master and (arguments.out / arguments.master.name).exists():
        sys.exit(f"{arguments.out / arguments.master.name} exists already. Move it, or choose another --out.")
    files = (
        {arguments.out / arguments.master.name: copy_of(arguments.master)}
        if arguments.master
        else generated()
    )
    for path, content in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        print(path.name)


if __name__ == "__main__":
    main()
