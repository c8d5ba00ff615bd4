"""`backprop.train` against scikit-learn and PyTorch, on the same network for the same number of updates."""

import warnings
from functools import partial
from typing import Any

import numpy as np
import torch
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks.perceptron import bundled, cloud
from benchmarks.timing import best_time, duration, header, row
from nnkit import backprop, logic

RATE = 0.1  # for the mean of a batch's gradients, which is what the peers use
XOR = (2.0 * logic.corners(2) - 1, logic.truth_table(7))


def with_nnkit(X: np.ndarray, y: np.ndarray, hidden: int, batch: int, epochs: int) -> None:
    same_work: dict[str, Any] = {"loss": "cross_entropy", "epsilon": None, "scale": False}
    run = backprop.train(
        X, y, hidden=hidden, alpha=RATE / batch, batch_size=batch, max_epochs=epochs, **same_work
    )
    assert run.epochs == epochs


def with_scikit_learn(X: np.ndarray, y: np.ndarray, hidden: int, batch: int, epochs: int) -> None:
    plain = {"activation": "logistic", "solver": "sgd", "momentum": 0, "alpha": 0, "n_iter_no_change": epochs}
    peer = MLPClassifier(
        [hidden], batch_size=batch, learning_rate_init=RATE, max_iter=epochs, shuffle=batch < len(X), **plain
    )
    assert peer.fit(X, y).n_iter_ == epochs


def with_pytorch(X: np.ndarray, y: np.ndarray, hidden: int, batch: int, epochs: int) -> None:
    classes, numbers = np.unique(y, return_inverse=True)
    two = len(classes) == 2
    inputs, targets = torch.tensor(X), torch.tensor(numbers[:, None] * 1.0 if two else numbers)
    layers = [
        torch.nn.Linear(X.shape[1], hidden),
        torch.nn.Sigmoid(),
        torch.nn.Linear(hidden, 1 if two else len(classes)),
    ]
    model, loss = (
        torch.nn.Sequential(*layers).double(),
        torch.nn.BCEWithLogitsLoss() if two else torch.nn.CrossEntropyLoss(),
    )
    optimiser = torch.optim.SGD(model.parameters(), lr=RATE)
    for _epoch in range(epochs):
        order = torch.randperm(len(X)) if batch < len(X) else slice(None)
        for x, target in zip(inputs[order].split(batch), targets[order].split(batch), strict=True):
            optimiser.zero_grad()
            loss(model(x), target).backward()
            optimiser.step()


def restarts(name: str, X: np.ndarray, y: np.ndarray, **options: Any) -> None:
    together = best_time(lambda: backprop.train_many(X, y, seeds=range(1000), **options))
    loop = best_time(lambda: [backprop.train(X, y, seed=seed, **options) for seed in range(1000)])
    row(name, duration(together), f"{duration(loop)}, {loop / together:.0f}x")


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    torch.set_num_threads(1)  # its faster setting on networks this small
    midges, digits = bundled("midges"), bundled("digits")
    header("Network", "Batch", "Epochs", "nnkit", "scikit-learn", "PyTorch")
    for name, data, hidden, batch, epochs in [
        ("XOR 2-3-1", XOR, 3, 1, 500),
        ("XOR 2-3-1", XOR, 3, 4, 2000),
        ("midges 2-3-1", midges, 3, 1, 200),
        ("midges 2-3-1", midges, 3, 15, 2000),
        ("digits 64-32-10", digits, 32, 1, 3),
        ("digits 64-32-10", digits, 32, 32, 30),
        ("digits 64-32-10", digits, 32, 200, 30),
        ("digits 64-32-10", digits, 32, 1797, 30),
        ("50,000 rows, 100-200-1", cloud(50_000, 100, 0, 0.1), 200, 100, 2),
    ]:
        ways = (with_nnkit, with_scikit_learn, with_pytorch)
        ours, *theirs = (best_time(partial(way, *data, hidden, batch, epochs)) for way in ways)
        row(
            name,
            f"{batch:,}",
            f"{epochs:,}",
            duration(ours),
            *(f"{duration(t)}, {t / ours:.1f}x" for t in theirs),
        )
    header("1,000 restarts", "`train_many`", "A loop over `train`")
    restarts("XOR 2-3-1, batch, each to its own stop", *XOR, hidden=3, batch_size="all")
    restarts("midges 2-3-1, batch, each to its own stop", *midges, hidden=3, batch_size="all")
    restarts("XOR 2-3-1, per sample, each to its own stop", *XOR, hidden=3)


if __name__ == "__main__":
    main()
