"""Checks for the arguments that do not broadcast: names, counts and flags."""

from __future__ import annotations

import numbers
from collections.abc import Sequence

import numpy as np

from pykine._boundary.containers import plain
from pykine._boundary.messages import brief
from pykine._boundary.reading import Reader
from pykine._boundary.reals import real_number

DEFAULT_MAX_STEPS = 10_000_000


def choose(name: str, value: object, allowed: Sequence[str], other: str = "") -> float:
    """Return the position of ``value`` in ``allowed``, as the engine takes it.

    ``other`` ends the list in the message, for a caller that takes more than these names.
    """
    if isinstance(value, str) and value in allowed:
        return float(allowed.index(value))
    from difflib import get_close_matches

    message = f"{name} must be one of {', '.join(map(repr, allowed))}{other}, not {brief(value)}."
    if not isinstance(value, str):
        raise TypeError(message)
    close = get_close_matches(value.lower(), allowed, n=1)
    raise ValueError(message + (f" Did you mean {close[0]!r}?" if close else ""))


def whole_number(name: str, value: object, *, least: int = 0, most: int = 2**53) -> int:
    """Check a count. A float such as 1e6 will do if it is whole."""
    if type(value) is not int:
        value = _as_int(name, value)
    if not least <= value <= most:
        allowed = f"at least {least:,}" if value < least else f"at most {most:,}"
        raise ValueError(f"{name} must be {allowed}, not {brief(value)}.")
    return value


def _as_int(name: str, value: object) -> int:
    bare = Reader(name, "").strip(value)
    if getattr(bare, "shape", None) == () and not np.ma.is_masked(bare):
        bare = plain(bare).item()
    number = real_number(bare)
    if isinstance(bare, numbers.Integral) and number is not None:
        return int(bare)
    # A Decimal may be too large to make an int of quickly, or differ from its float.
    if number is None or not number.is_integer() or bare - int(bare):
        raise TypeError(f"{name} must be one whole number, not {brief(value)}.")
    return int(bare)


def flag(name: str, value: object) -> bool:
    """Check a switch, so that a string such as "no" is not taken for True."""
    if value is True or value is False or isinstance(value, np.bool_):
        return bool(value)
    raise TypeError(f"{name} must be True or False, not {brief(value)}.")


def step_limit(max_steps: object) -> float:
    """Check ``max_steps`` and return it as the engine takes it."""
    if max_steps is DEFAULT_MAX_STEPS:
        return float(DEFAULT_MAX_STEPS)
    return float(whole_number("max_steps", max_steps, least=1))


def refuse_unused(reason: str, **given: object) -> None:
    """Raise for the first option that is not None, because it would do nothing.

    ``reason`` finishes the sentence "method='rk4' does nothing ...", and names the cure.
    """
    for name, value in given.items():
        if value is not None:
            raise ValueError(f"{name}={brief(value)} does nothing {reason}.")


def unless_default(value: object, default: float) -> object:
    """Return None for an option that was left at its default, for ``refuse_unused``."""
    return None if isinstance(value, int | float) and value == default else value
