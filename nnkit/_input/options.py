"""Checks on the options of a call. Each returns the value, or raises a ValueError with the remedy."""

import difflib
import functools
import inspect
import math
from collections.abc import Callable, Collection, Iterable
from numbers import Real
from typing import Any, ParamSpec, TypeVar

import numpy as np

from nnkit._text import _, listed, quoted

P = ParamSpec("P")
R = TypeVar("R")

_SYNONYMS = [
    {"alpha", "lr", "eta", "learning_rate"},
    {"epsilon", "tol", "goal"},
    {"max_epochs", "max_iter"},
    {"seed", "random_state"},
    {"units", "hidden", "prototypes", "shape"},
    {"held_out", "test_size"},
]


def is_number(value: Any) -> bool:
    try:
        return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    except OverflowError:  # an int too long for a float
        return False


def positive(name: str, value: Any) -> float:
    if not is_number(value) or value <= 0:
        message = _("{name} is {value}, but must be a finite number above 0. Try {name}=0.5.")
        raise ValueError(message.format(name=name, value=quoted(value)))
    return float(value)


def not_negative(name: str, value: Any) -> float:
    if not is_number(value) or value < 0:
        message = _("{name} is {value}, but must be a finite number, 0 or more. Try {name}=0.01.")
        raise ValueError(message.format(name=name, value=quoted(value)))
    return float(value)


def share(name: str, value: Any) -> float:
    if not is_number(value) or not 0 <= value < 1:
        message = _("{name} is {value}, but must be at least 0 and below 1. Write 25% as 0.25.")
        raise ValueError(message.format(name=name, value=quoted(value)))
    return float(value)


def whole(name: str, value: Any, least: int, most: float = math.inf) -> int:
    if not is_number(value) or value != int(value) or not least <= value <= most:
        message = (
            _("{name} is {value}. Give a whole number, {least} or more.")
            if most == math.inf
            else _("{name} is {value}. Give a whole number from {least} to {most}.")
        )
        raise ValueError(message.format(name=name, value=quoted(value), least=least, most=most))
    return int(value)


def flag(name: str, value: Any) -> bool:
    if not isinstance(value, int | np.bool_) or value not in (0, 1):
        raise ValueError(_("{name} is {value}. Give True or False.").format(name=name, value=quoted(value)))
    return bool(value)


def one_of(name: str, value: Any, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        message = _("{name} is {value}, which is unknown. Choose one of {choices}.")
        raise ValueError(message.format(name=name, value=quoted(value), choices=listed(choices)))
    return value


def must_agree(name: str, given: Any, own: Any) -> None:
    """An option that the start model settles may be left out, or repeated, but not changed."""
    if given is not None and given != own:
        message = _("{name} differs from that of the start model. Leave out one of the two.")
        raise ValueError(message.format(name=name))


def instance(name: str, value: Any, kind: type, example: str) -> None:
    if not isinstance(value, kind):
        message = _("{name} is a {given}. Give a {kind}, such as {example}.")
        raise ValueError(
            message.format(name=name, given=type(value).__name__, kind=kind.__name__, example=example)
        )


def start(model: R | None, kind: type[R]) -> R | None:
    if model is not None:
        instance("start", model, kind, "run.model")
    return model


def generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(whole("seed", seed, least=0))


def _check_keywords(given: Iterable[str], known: list[str]) -> None:
    for name in given:
        if name not in known:
            meant = [ours for ours in known if any({name, ours} <= words for words in _SYNONYMS)]
            meant = meant or difflib.get_close_matches(name, known, n=1)
            message = (
                _("There is no option {name}. Did you mean {choices}?")
                if meant
                else _("There is no option {name}. Choose from {choices}.")
            )
            raise ValueError(message.format(name=quoted(name), choices=listed(meant or known, most=30)))


def known_keywords(function: Callable[P, R]) -> Callable[P, R]:
    """Answer a misspelt keyword, or another library's, with the one that was probably meant."""
    known = list(inspect.signature(function).parameters)
    positional = known[: function.__code__.co_argcount]

    @functools.wraps(function)
    def checked(*args: P.args, **kwargs: P.kwargs) -> R:
        _check_keywords(kwargs, known)
        if len(args) > len(positional):
            message = _("Only {names} can be given without a name. Leave out the rest, or name each option.")
            raise ValueError(message.format(names=", ".join(positional)))
        return function(*args, **kwargs)

    return checked


def with_defaults(function: Callable[..., Any], given: dict[str, Any]) -> dict[str, Any]:
    """All of the function's keyword-only options: as given, or else at their defaults."""
    defaults = inspect.unwrap(function).__kwdefaults__
    _check_keywords(given, list(defaults))
    return defaults | given
