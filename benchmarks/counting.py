"""`count_separable` against one linear program for each candidate, and the time and memory of n = 8."""

import subprocess
import sys
import time
from functools import partial

import numpy as np
import psutil
from scipy.optimize import linprog

from benchmarks.timing import best_time, duration, header, row
from nnkit import counting


def by_linear_programs(n: int) -> int:
    """The same candidates and the same families; only the test of each candidate differs."""
    X, tables = counting.signed_corners(n), counting.candidates(n)
    solved = [
        linprog(
            np.zeros(n + 1), (1.0 - 2 * table[:, None]) * X, -np.ones(len(X)), bounds=(None, None)
        ).success
        for table in tables
    ]
    return sum(map(counting.family_size, counting.chow_vectors(tables[solved]).tolist()))


def in_a_new_process(n: int) -> tuple[int, float, int]:
    """The count, the seconds, and the most memory that the process was seen to hold."""
    began, peak = time.perf_counter(), 0
    code = f"from nnkit import counting; print(counting.count_separable({n}))"
    with psutil.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        return int(process.stdout.read()), time.perf_counter() - began, peak


def main() -> None:
    header("n", "Candidates", "Count", "nnkit", "A linear program each")
    for n in (5, 6, 7):
        count = counting.count_separable(n)
        assert count == by_linear_programs(n)
        ours, theirs = (
            best_time(partial(counting.count_separable, n)),
            best_time(partial(by_linear_programs, n)),
        )
        candidates = len(counting.candidates(n))
        row(
            str(n),
            f"{candidates:,}",
            f"{count:,}",
            duration(ours),
            f"{duration(theirs)}, {theirs / ours:.0f}x",
        )
    count, seconds, memory = in_a_new_process(8)
    row(
        "8",
        f"{len(counting.candidates(8)):,}",
        f"{count:,}",
        f"{duration(seconds)}, {memory / 1e6:.0f} MB",
        "",
    )


if __name__ == "__main__":
    main()
