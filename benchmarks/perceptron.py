"""`perceptron.train` against scikit-learn, from the same weights to the same weights."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.linear_model import SGDClassifier

from benchmarks.timing import best_time, duration, header, row
from nnkit import datasets, logic
from nnkit.perceptron import Perceptron, train
from nnkit.scaling import Scaling

LOSSES = {"step": "perceptron", "sigmoid": "log_loss"}  # the gradient of log loss is the continuous rule


def cloud(rows: int, features: int, gap: float, noise: float) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(rows + features)
    X, direction = rng.normal(size=(rows, features)), rng.normal(size=features)
    direction /= np.linalg.norm(direction)
    sides = np.sign(X @ direction)
    return X + gap * np.outer(sides, direction), (sides > 0) ^ (rng.random(rows) < noise)


def bundled(name: str) -> tuple[np.ndarray, np.ndarray]:
    data = datasets.load(name)
    return Scaling.of(data.X).apply(data.X), data.y


def cases() -> Iterator[tuple[str, np.ndarray, np.ndarray, str, int]]:
    yield "AND", logic.corners(2).astype(float), logic.truth_table(2), "step", 6
    yield "midges", *bundled("midges"), "step", 7
    yield "wine, 3 classes", *bundled("wine"), "step", 41
    yield "digits, 10 classes", *bundled("digits"), "step", 50
    yield "100 x 2, 10% noise", *cloud(100, 2, 0, 0.1), "step", 100
    yield "100,000 x 20, gap 0.1", *cloud(100_000, 20, 0.1, 0), "step", 20
    yield "the same, until right", *cloud(100_000, 20, 0.1, 0), "step", 9
    yield "100,000 x 20, gap 0.03", *cloud(100_000, 20, 0.03, 0), "step", 50
    yield "1,000,000 x 20, gap 0.1", *cloud(1_000_000, 20, 0.1, 0), "step", 20
    yield "100,000 x 20, no gap", *cloud(100_000, 20, 0, 0), "step", 20
    yield "AND", logic.corners(2).astype(float), logic.truth_table(2), "sigmoid", 1000
    yield "digits, 10 classes", *bundled("digits"), "sigmoid", 10


def compare(name: str, X: np.ndarray, y: np.ndarray, activation: str, epochs: int) -> None:
    classes = np.unique(y)
    drawn = np.random.default_rng(0).uniform(
        -0.5, 0.5, (X.shape[1] + 1, 1 if len(classes) == 2 else len(classes))
    )
    start = Perceptron(drawn[:-1], drawn[-1], activation, classes=classes)
    same_rule = {"loss": LOSSES[activation], "penalty": None, "learning_rate": "constant", "eta0": 0.1}

    def ours() -> Perceptron:
        return train(X, y, start=start, alpha=0.1, epsilon=None, max_epochs=epochs).model

    def fit() -> Any:
        peer = SGDClassifier(**same_rule, shuffle=False, tol=None, max_iter=epochs)
        return peer.fit(X, y, coef_init=start.weights.T.copy(), intercept_init=start.bias.copy())

    def epoch_by_epoch() -> None:
        peer = SGDClassifier(**same_rule, shuffle=False)
        for _epoch in range(epochs):
            peer.partial_fit(X, y, classes=classes)

    np.testing.assert_allclose(ours().weights, fit().coef_.T, atol=1e-6)
    mine, *theirs = map(best_time, (ours, fit, epoch_by_epoch))
    row(name, activation, f"{epochs:,}", duration(mine), *(f"{duration(t)}, {t / mine:.2g}x" for t in theirs))


def main() -> None:
    header("Data", "Units", "Epochs", "nnkit", "`fit`", "`partial_fit` each epoch")
    for case in cases():
        compare(*case)


if __name__ == "__main__":
    main()
