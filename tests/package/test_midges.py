"""The chapter's two programs, against the votes that independent implementations of them gave."""

import numpy as np
import pytest

from nnkit import backprop, datasets, lvq

SEEDS = range(200)


def networks(X, y):
    program = {"hidden": [3], "method": "lm", "init": "nguyen_widrow", "scale": False, "epsilon": 30e-10}
    return backprop.train_many(X, np.column_stack([y == "Af", y == "Apf"]), seeds=SEEDS, **program)


def codebooks(X, y):
    program = {
        "prototypes": 4,
        "shares": [0.6, 0.4],
        "init": "middle",
        "scale": False,
        "stop_when_right": True,
    }
    return [lvq.train(X, y, alpha=0.01, decay=0, max_epochs=100, seed=seed, **program) for seed in SEEDS]


@pytest.mark.parametrize(
    ("program", "name", "expected"),
    [
        (networks, "midges", [77, 38, 162]),
        (networks, "midges_misprinted", [133, 119, 72]),
        (codebooks, "midges", [184, 200, 69]),
        (codebooks, "midges_misprinted", [200, 200, 27]),
    ],
)
def test_votes_for_apf_agree_within_sampling_error(program, name, expected):
    data = datasets.load(name)
    votes = sum(run.model.winners(data.unknown) for run in program(data.X, data.y))
    share = (votes + expected) / 400
    assert (abs(votes - expected) <= 3 * np.sqrt(400 * share * (1 - share))).all()  # both counts are samples
