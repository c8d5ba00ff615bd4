"""Does anything grow that should not? Memory under a demo, and time and memory at ten times the data."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import psutil
from jupyter_client.manager import start_new_kernel

from benchmarks.timing import best_time, duration, header, row
from nnkit import backprop, competitive, evaluation, lvq, perceptron, som

_DEMO = "demo = demos.alpha_and_epsilon(); demo"
_MOVES = """for move in range({}, {}):
    demo.controls["alpha"].index, demo.controls["epsilon"].index = move % 31, move % 29"""

JOBS: dict[str, Callable[[np.ndarray, np.ndarray], Any]] = {
    "perceptron": partial(perceptron.train, max_epochs=3),
    "back-propagation, per sample": partial(backprop.train, max_epochs=1),
    "back-propagation, batch": partial(backprop.train, batch_size="all", max_epochs=10),
    "Levenberg-Marquardt": partial(backprop.train, hidden=[3], method="lm", max_epochs=3),
    "10 restarts": partial(backprop.train_many, seeds=range(10), batch_size="all", max_epochs=3),
    "competitive": lambda X, _y: competitive.train(X, units=10, max_epochs=1),
    "LVQ": partial(lvq.train, max_epochs=1),
    "10 x 10 map": lambda X, _y: som.train(X, max_epochs=1),
    "Fisher": evaluation.fisher,
}


def growth_in_a_kernel(warming: list[str], measured: list[str]) -> str:
    """The kernel's memory before and after the measured cells. The first ones fill its caches."""
    manager, client = start_new_kernel(extra_arguments=["--IPKernelApp.log_level=ERROR"])
    sizes = []
    for cells in (["import gc\nfrom nnkit import demos", *warming], measured):
        for code in [*cells, "gc.collect()"]:
            # JupyterLab names the cell, which is how a demo knows that it replaces an earlier one.
            request = client.session.msg(
                "execute_request", {"code": code, "silent": False}, metadata={"cellId": code}
            )
            client.shell_channel.send(request)
            assert client.get_shell_msg()["content"]["status"] == "ok"
            while client.iopub_channel.msg_ready():
                client.get_iopub_msg()
        sizes.append(psutil.Process(manager.provisioner.pid).memory_info().rss / 1e6)  # type: ignore[union-attr]
    manager.shutdown_kernel(now=True)
    return f"{sizes[0]:.0f} MB, then {sizes[1]:.0f} MB"


def peak(job: Callable[[], object]) -> float:
    tracemalloc.start()
    job()
    _now, highest = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return highest / 1e6


def main() -> None:
    moves = [_MOVES.format(first, first + 5) for first in range(0, 600, 5)]  # ten a cell
    header("The α and ε demo", "The kernel's memory")
    row("1,000 moves", growth_in_a_kernel([_DEMO, *moves[:20]], moves[20:]))
    row("50 reruns of its cell", growth_in_a_kernel([_DEMO] * 2, [_DEMO] * 50))
    header("12 features, 5% noise", "10,000 rows", "100,000 rows")
    rng = np.random.default_rng(3)
    X = rng.normal(size=(100_000, 12))
    y = (X @ rng.normal(size=12) > 0) ^ (rng.random(len(X)) < 0.05)
    for name, job in JOBS.items():
        sized = [partial(job, X[:rows], y[:rows]) for rows in (10_000, 100_000)]
        row(name, *(f"{duration(best_time(run, 3))}, {peak(run):.1f} MB" for run in sized))


if __name__ == "__main__":
    main()
