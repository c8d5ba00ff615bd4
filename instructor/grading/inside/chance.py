"""The same random numbers in every run, also for code that sets no seed."""

import random
from typing import Any

import numpy as np


class Chance:
    def __init__(self) -> None:
        self._seeds = random.Random(0)
        random.seed(0)
        np.random.seed(0)  # noqa: NPY002
        self._at_first = self._state()
        seed = random.Random.seed

        def seeded(generator: random.Random, a: Any = None, version: int = 2) -> None:
            seed(generator, self._seeds.getrandbits(128) if a is None else a, version)

        random.Random.seed = seeded  # type: ignore[method-assign,assignment]
        vars(random)["seed"] = vars(random)["_inst"].seed
        vars(np.random.bit_generator)["randbits"] = self._seeds.getrandbits  # NumPy's source of entropy

    def _state(self) -> tuple[Any, ...]:
        _kind, key, place, *_rest = np.random.get_state()  # noqa: NPY002
        return self._seeds.getstate(), random.getstate(), bytes(key), place  # type: ignore[arg-type]

    def was_used(self) -> bool:
        return self._state() != self._at_first
