"""What the benchmarks share: a clock and a table."""

import time
from collections.abc import Callable


def best_time(job: Callable[[], object], repeats: int = 5, budget: float = 3) -> float:
    """The shortest of several runs, in seconds. Slow jobs get fewer runs."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < budget:
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return min(times)


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{seconds * 1000:.3g} ms"


def header(*names: str) -> None:
    print()
    row(*names)
    print("|---" * len(names) + "|")


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)
