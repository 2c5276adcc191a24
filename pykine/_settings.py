"""Process-wide settings. Each applies at once, and is undone when used as a context manager."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from typing import Any

from pykine import _core
from pykine._boundary import cpu_quota
from pykine._boundary.history import Change, History
from pykine._boundary.options import whole_number


class _Current:
    workers = History(None)
    output_limit = History(4 * 2**30)
    progress = History(None)


current = _Current()


class Setting:
    """A change of one setting. Leaving its ``with`` block undoes it."""

    def __init__(self, name: str, value: Any) -> None:
        self._name, self._change = name, Change(value, self)
        vars(_Current)[name].add(self._change)

    def __enter__(self) -> None:
        self._change.is_block = True

    def __exit__(self, *exception: object) -> None:
        vars(_Current)[self._name].undo(self._change)

    def __repr__(self) -> str:
        return f"<pykine setting: {self._name} = {getattr(current, self._name)}>"


def set_workers(n: int | None) -> Setting:
    """Limit the threads that a large batch uses. Results never depend on it.

    Parameters
    ----------
    n : int or None
        The most threads to use. None restores the default: every core that the process may use,
        or ``OMP_NUM_THREADS`` if that is less.

    Returns
    -------
    context manager
        Use it in a ``with`` statement to limit one block only.

    Examples
    --------
    >>> with pk.set_workers(1):
    ...     pk.get_workers()
    1
    """
    return Setting("workers", None if n is None else whole_number("n", n, least=1))


def get_workers() -> int:
    """Count the threads that a large batch would use now.

    Returns
    -------
    int

    Examples
    --------
    >>> pk.get_workers() >= 1
    True
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    limit = current.workers
    if limit is None:
        asked = os.environ.get("OMP_NUM_THREADS", "").split(",")[0].strip()
        limit = int(asked) if asked.isdecimal() else None
    return min(count for count in (cores or 1, cpu_quota.allowed_cores(), limit) if count)


def set_output_limit(nbytes: int) -> Setting:
    """Set the most memory that one call's results may take. The default is 4 GiB.

    A larger request is refused with a ValueError before anything is allocated.

    Parameters
    ----------
    nbytes : int
        The limit, in bytes.

    Returns
    -------
    context manager
        Use it in a ``with`` statement to change the limit for one block only.

    Examples
    --------
    >>> with pk.set_output_limit(16 * 2**30):
    ...     vx, vy = pk.launch_velocity([10, 20], 0.5)
    """
    return Setting("output_limit", whole_number("nbytes", nbytes, least=1))


def check_output_size(nbytes: float, what: str) -> None:
    """Refuse a request whose results would pass the limit."""
    if nbytes > current.output_limit:
        raise ValueError(
            f"{what} would take {nbytes / 2**30:.3g} GiB, over the limit of "
            f"{current.output_limit / 2**30:.3g} GiB. Ask for less at a time, pass Dask arrays, "
            "or raise the limit with pykine.set_output_limit(nbytes)."
        )


def show_progress(report: bool | Callable[[int, int], None] = True) -> Setting:
    """Show how far each large batch has got.

    Parameters
    ----------
    report : bool or callable
        True draws a bar on standard error, and False turns it off. A function is called in the
        caller's thread as ``report(done, total)``, with counts of elements.

    Returns
    -------
    context manager
        Use it in a ``with`` statement to show progress for one block only.

    Examples
    --------
    >>> seen = []
    >>> with pk.show_progress(lambda done, total: seen.append(done / total)):
    ...     vx, vy = pk.launch_velocity(np.ones(10**6), 0.5)
    >>> seen[-1]
    1.0
    """
    if isinstance(report, bool):
        return Setting("progress", _ProgressBar() if report else None)
    if not callable(report):
        raise TypeError(f"report must be True, False or a function (done, total), not {report!r}.")
    return Setting("progress", report)


class _ProgressBar:
    """Redraws one line of standard error, at most once per percent."""

    _percent = -1

    def __call__(self, done: int, total: int) -> None:
        percent = 100 * done // total
        if percent != self._percent:
            line = f"\r[{'#' * (percent // 4):<25}] {percent:3}% of {total:,}"
            print(line, end="\n" if done == total else "", file=sys.stderr, flush=True)
        self._percent = -1 if done == total else percent


def vector_path() -> str:
    """Name the processor's instructions that pykine uses on this machine.

    Returns
    -------
    str
        ``"AVX-512, 8 lanes"``, ``"AVX2, 4 lanes"``, ``"baseline SIMD, 2 lanes"`` (SSE2 or NEON) or
        ``"plain C, 1 lane"``. The lanes are how many numbers one instruction works on.

    Examples
    --------
    >>> "lane" in pk.vector_path()
    True
    """
    lanes = _core.vector_width()
    return f"{_core.vector_name()}, {lanes} lane{'s' if lanes > 1 else ''}"
