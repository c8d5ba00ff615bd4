"""The map against MiniSom, and competitive learning and LVQ against neurolab, for equally many updates."""

import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy as np
from minisom import MiniSom

from benchmarks.perceptron import bundled
from benchmarks.timing import best_time, duration, header, row
from nnkit import competitive, lvq, som

# neurolab still uses two names that NumPy 2 removed.
vars(np).update(Inf=np.inf, asfarray=partial(np.asarray, dtype=float))
import neurolab  # noqa: E402

Pair = tuple[Callable[[], object], Callable[[], object]]


def maps(X: np.ndarray, _y: np.ndarray, side: int, epochs: int) -> Pair:
    def peer() -> None:
        MiniSom(side, side, X.shape[1], sigma=side / 2, random_seed=0).train(
            X, epochs * len(X), random_order=True
        )

    return partial(som.train, X, init="random", shape=(side, side), max_epochs=epochs, scale=False), peer


def layers(X: np.ndarray, _y: np.ndarray, units: int, epochs: int, conscience: float = 0) -> Pair:
    def peer() -> None:
        net = neurolab.net.newc([[-1, 1]] * X.shape[1], units)
        net.trainf = neurolab.train.train_cwta if conscience else neurolab.train.train_wta
        assert len(net.train(X, epochs=epochs, show=0, goal=-1)) == epochs

    return partial(
        competitive.train,
        X,
        init="random",
        units=units,
        conscience=conscience,
        max_epochs=epochs,
        epsilon=None,
        scale=False,
    ), peer


def classifiers(X: np.ndarray, y: np.ndarray, units: int, epochs: int) -> Pair:
    one_hot = (y[:, None] == np.unique(y)).astype(float)

    def peer() -> None:
        net = neurolab.net.newlvq([[-1, 1]] * X.shape[1], units, [1 / one_hot.shape[1]] * one_hot.shape[1])
        assert len(net.train(X, one_hot, epochs=epochs, show=0, goal=-1)) == epochs

    return partial(lvq.train, X, y, prototypes=units, max_epochs=epochs, epsilon=None, scale=False), peer


def a_million_rows() -> None:
    rng = np.random.default_rng(0)
    model, X = competitive.Codebook(rng.normal(size=(100, 10))), rng.normal(size=(1_000_000, 10))
    seconds = best_time(partial(model.predict, X))
    tracemalloc.start()
    model.predict(X)
    peak = tracemalloc.get_traced_memory()[1]
    header("Predicting", "Time", "Peak memory")
    row("1,000,000 x 10 rows (80 MB), 100 prototypes", duration(seconds), f"{peak / 1e6:.0f} MB")


def main() -> None:
    data = {name: bundled(name) for name in ("midges", "iris", "digits")}
    header("Job", "Data", "Epochs", "nnkit", "Peer")
    jobs: list[tuple[str, Callable[..., Pair], str, int, int]] = [
        ("10 x 10 map, against MiniSom", maps, "iris", 10, 30),
        ("10 x 10 map", maps, "digits", 10, 3),
        ("30 x 30 map", maps, "iris", 30, 10),
        ("30 x 30 map", maps, "digits", 30, 1),
        ("3 competing units, against neurolab", layers, "iris", 3, 30),
        ("30 competing units", layers, "digits", 30, 5),
        ("3 units with a conscience, neurolab's default", partial(layers, conscience=0.01), "iris", 3, 30),
        ("30 units with a conscience", partial(layers, conscience=0.01), "digits", 30, 5),
        ("LVQ with 4 prototypes, against neurolab", classifiers, "midges", 4, 100),
    ]
    for job, make, name, size, epochs in jobs:
        ours, peer = make(*data[name], size, epochs)
        mine = best_time(ours)
        try:
            theirs = best_time(peer)
            verdict = f"{duration(theirs)}, {theirs / mine:.1f}x"
        except (TypeError, IndexError) as error:
            verdict = f"fails with {type(error).__name__}"
        row(job, name, str(epochs), duration(mine), verdict)
    a_million_rows()


if __name__ == "__main__":
    main()
