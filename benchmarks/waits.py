"""How long a user waits: for the commands, each lecture from top to bottom, certificates and regions."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import nbformat
import numpy as np

from benchmarks.timing import best_time, duration, header, row
from instructor import browser, refresh
from nnkit import datasets, regions
from nnkit.separability import certify


def python(*arguments: str) -> None:
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def init() -> None:
    with tempfile.TemporaryDirectory() as folder:
        python("-m", "nnkit", "init", folder)


def lab() -> None:
    with browser.lab() as running, running.open("00_start.ipynb"):
        pass


def lecture(path: Path) -> None:
    refresh.execute(nbformat.read(path, as_version=4), path.parent)


def main() -> None:
    rng, digits = np.random.default_rng(1), datasets.load("digits")
    jobs: dict[str, Callable[[], object]] = {
        "start Python and `import nnkit`": partial(python, "-c", "import nnkit"),
        "`nnkit init`": init,
        "`nnkit lab` and Chromium, until lecture 0 is on screen": lab,
        **{f"`{path.stem}`, with its kernel's start": partial(lecture, path) for path in refresh.lectures()},
        "`certify`: digits, 3 against the rest (separable)": partial(certify, digits.X, digits.y == 3),
        "`certify`: digits, 8 against the rest (not)": partial(certify, digits.X, digits.y == 8),
    }
    for rows, features in [(10_000, 20), (100_000, 20), (351, 34), (1000, 60), (1000, 100)]:
        X, name = (
            rng.normal(size=(rows, features)),
            f"`certify`: {rows:,} x {features} random 17-digit floats",
        )
        if features == 20:
            jobs[f"{name}, separable"] = partial(certify, X, X @ rng.normal(size=features) > 0)
        jobs[f"{name}, not separable"] = partial(certify, X, rng.random(rows) < 0.5)
    for corners in (20, 2000):
        outline = np.exp(2j * np.pi * np.arange(corners) / corners) * rng.uniform(0.5, 1, corners)
        build = partial(regions.from_polygons, [np.column_stack([outline.real, outline.imag])])
        jobs[f"`from_polygons`: a ragged star of {corners:,} corners"] = build
        points = 2_000_000 // corners
        jobs[f"its `predict` on {points:,} points"] = partial(build().predict, rng.normal(size=(points, 2)))
    header("Job", "Time")
    for name, job in jobs.items():
        row(name, duration(best_time(job)))


if __name__ == "__main__":
    main()
