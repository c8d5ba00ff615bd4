"""Homework 6: a report in the manner of the midge study, on penguins."""

from typing import Any

import numpy as np

from nnkit import datasets, evaluation, separability
from nnkit.homework import answers
from nnkit.homework.draw import Draw
from nnkit.homework.hints import Mistake
from nnkit.homework.questions import Given, Question, calculation, function
from nnkit.homework.wiring import fires, judge_layers


def _study(draw: Draw) -> Given | None:
    """Nine Adelies (0), six Chinstraps (1) and three doubtful birds; perfect lines disagree on the first."""
    birds = datasets.load("penguins").select(["bill_length_mm", "flipper_length_mm"])
    adelies, chinstraps = (np.flatnonzero(birds.y == name).tolist() for name in ("Adelie", "Chinstrap"))
    rows = draw.some(adelies, 9) + draw.some(chinstraps, 6)
    X, y, others = birds.X[rows], np.repeat([0, 1], [9, 6]), birds.X[np.setdiff1d(adelies + chinstraps, rows)]
    chances = evaluation.posterior(evaluation.fisher(X, y), others)[:, 1].round(6)
    doubtful = np.unique(others[np.abs(chances - 0.5) < 0.42], axis=0)
    if len(doubtful) < 3:
        return None
    unknown = np.array(draw.some(list(doubtful), 3))
    room = unknown[0] + [(0.3, 0), (-0.3, 0)]  # so that a line drawn by eye can pass on either side
    if not all(separability.certify([*X, *room], [*y, label, label]) for label in (0, 1)):
        return None
    return Given(X=X, y=y, unknown=unknown, percent_chinstrap=draw.pick([10, 15, 20, 25, 30]))


def _means(given: Given, mistake: str) -> np.ndarray:
    gather = np.sum if mistake == "sum_for_mean" else np.mean
    means = np.array([gather(given.X[given.y == label], axis=0) for label in (0, 1)])
    return means[::-1] if mistake == "classes_swapped" else means


def _judge_lines(given: Given, answer: Any) -> None:
    lines = answers.array(answer, 2, 3)
    for line in lines:
        judge_layers([line], given.X, given.y)
    if len(set(fires(given.unknown[:1], lines)[0])) == 1:
        raise Mistake("lines_agree")


def _posteriors(given: Given, mistake: str) -> np.ndarray:
    share = 50 if mistake == "no_priors" else given.percent_chinstrap
    model = evaluation.fisher(
        given.X, given.y, priors=[100 - share, share][:: -1 if mistake == "priors_swapped" else 1]
    )
    return evaluation.posterior(model, given.unknown)[:, int(mistake != "classes_swapped")]


def _a_trial(draw: Draw) -> Given:
    false_alarms, missed = draw.whole(2, 9), draw.whole(2, 9)
    return Given(
        confusion=np.array([[50 - false_alarms, false_alarms], [missed, 50 - missed]]),
        percent_chinstrap=draw.whole(2, 8),
    )


def _trust(given: Given, mistake: str) -> float:
    share = 0.5 if mistake == "no_priors" else given.percent_chinstrap / 100
    called = given.confusion[:, 1] / 50
    return called[1] if mistake == "reversed_condition" else share * called[1] / (called @ [1 - share, share])


QUESTIONS = [
    calculation("means", _study, _means, ["classes_swapped", "sum_for_mean"], 0.06),
    Question("lines", _study, _judge_lines, numbers_of=1),
    function("left_out_errors"),
    calculation(
        "chances",
        _study,
        _posteriors,
        ["no_priors", "classes_swapped", "priors_swapped"],
        0.002,
        numbers_of=1,
    ),
    function("decide"),
    calculation("trust", _a_trial, _trust, ["no_priors", "reversed_condition"], 0.002),
]
