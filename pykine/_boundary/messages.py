"""Warnings, and the wording that errors share."""

from __future__ import annotations

import errno
import re
import sys
import warnings
from collections.abc import Sequence
from types import FrameType
from typing import SupportsInt


class SimulationWarning(RuntimeWarning):
    """Some elements of a call could not be simulated as asked. It says how many, and what to do.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings(action="ignore", category=pk.SimulationWarning):
    ...     pk.flight(20, 0.5, dt=1e-12).range
    nan
    """


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the line of the first caller outside pykine."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "pykine":
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def at_index(index: Sequence[SupportsInt]) -> str:
    """Say where in an array an element is; nothing for a scalar."""
    if len(index) == 0:
        return ""
    return f" at index {int(index[0]) if len(index) == 1 else tuple(map(int, index))}"


def brief(value: object) -> str:
    """Return a repr short enough for a message."""
    text = re.sub(r"\n\s*", " ", repr(value))
    return text if len(text) <= 60 else text[:57] + "..."


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of the output has gone. Windows calls that an invalid argument."""
    is_invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_invalid)
