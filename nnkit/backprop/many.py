"""The same training from many seeds."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from numpy.typing import ArrayLike

from nnkit._input import options
from nnkit._text import _
from nnkit._training.progress import progress
from nnkit._training.restarts import run_together
from nnkit._training.run import Run, run_epochs
from nnkit.backprop._defaults import weight_count
from nnkit.backprop._setup import Job
from nnkit.backprop.descent import delta_rule, epoch, train
from nnkit.network import Network

MOST_SEEDS, MOST_WEIGHTS_IN_ALL = 100_000, 50_000_000


def train_many(
    X: ArrayLike, y: ArrayLike, *, seeds: Iterable[int] = (), **settings: Any
) -> list[Run[Network]]:
    """The Run that `train` gives for each seed, with the same options. Descent runs them side by side."""
    chosen = list(islice(seeds, MOST_SEEDS + 1)) if isinstance(seeds, Iterable) else []
    if not 0 < len(chosen) <= MOST_SEEDS or "seed" in settings:
        message = _("train_many needs seeds, as a list of 1 to {most:,} whole numbers, such as range(100).")
        raise ValueError(message.format(most=MOST_SEEDS))
    settings = options.with_defaults(train, settings)
    del settings["seed"]
    job = Job(X, y, descend=epoch, built_in_rule=delta_rule, **settings)
    if len(chosen) > (most := MOST_WEIGHTS_IN_ALL // weight_count(job.sizes)):
        message = _(
            "So many networks of this size would fill the memory. Give up to {most:,} seeds at a time."
        )
        raise ValueError(message.format(most=most))
    learners = list(map(job.learner, chosen))
    if job.method == "descent" and job.rule is None and job.validation is None:
        return run_together(learners, job.stop)
    return [run_epochs(learner, job.stop) for learner in progress(learners, _("Seeds"), job.cost * 30)]
