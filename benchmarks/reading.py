"""Time and peak memory of `datasets.read`, at a tenth of a large table and at all of it."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.timing import duration, header, row
from tests import tables

FORMS: dict[str, Callable[..., str | bytes]] = {
    "CSV": tables.text,
    "semicolons, decimal commas": lambda rows: tables.text(rows, ";", ","),
    "aligned text": tables.aligned,
    "xlsx": tables.xlsx,
}
# In a process of its own, so that the peak is this reading's alone.
JOB = """import sys, time, psutil, threading
from nnkit import datasets
me, peak = psutil.Process(), []
def watch():
    while True: peak.append(me.memory_info().rss); time.sleep(0.01)
threading.Thread(target=watch, daemon=True).start()
began = time.perf_counter(); data = datasets.read(sys.argv[1])
print(time.perf_counter() - began, max(peak) - peak[0], len(data.X))"""


def main() -> None:
    rng = np.random.default_rng(2)
    header("20 columns, as", "10,000 rows", "100,000 rows")
    body = [[*x, "甲乙丙"[n % 3]] for n, x in enumerate(rng.normal(50, 20, (100_000, 19)).round(4).tolist())]
    with tempfile.TemporaryDirectory() as folder:
        for name, write in FORMS.items():
            figures, path = [], Path(folder, "table")
            for count in (10_000, 100_000):
                content = write([[*(f"x{n}" for n in range(19)), "类别"], *body[:count]])
                path.write_bytes(content if isinstance(content, bytes) else content.encode())
                seconds, peak, rows = map(
                    float, subprocess.check_output([sys.executable, "-c", JOB, path]).split()
                )
                assert rows == count
                figures.append(f"{duration(seconds)}, {peak / 1e6:.0f} MB")
            row(name, *figures)


if __name__ == "__main__":
    main()
