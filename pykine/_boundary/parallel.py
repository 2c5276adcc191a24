"""Cuts a broadcast shape into blocks and shares them among threads.

The threads last for one call. There is no pool, so a forked child inherits nothing half-alive.
"""

from __future__ import annotations

import contextlib
import itertools
import math
import threading
from collections.abc import Callable, Iterator
from typing import TypeAlias

from pykine import _core, _settings

Block: TypeAlias = tuple[int | slice, ...]


class _ThreadState(threading.local):
    stop: threading.Event | None = None
    alone = False


class _StoppedError(Exception):
    """Ends a helper thread's kernel after another thread has failed or been interrupted."""


_this_thread = _ThreadState()


def _checkpoint() -> None:
    if _this_thread.stop is not None and _this_thread.stop.is_set():
        raise _StoppedError


_core.set_checkpoint(_checkpoint)


@contextlib.contextmanager
def one_thread() -> Iterator[None]:
    """Keep this thread's calls to itself, and quiet, because a scheduler is running them."""
    previous, _this_thread.alone = _this_thread.alone, True
    try:
        yield
    finally:
        _this_thread.alone = previous


def usable_workers() -> int:
    return 1 if _this_thread.alone else _settings.get_workers()


def blocks(shape: tuple[int, ...], size: int) -> Iterator[tuple[int, int, Block]]:
    """Yield (first flat index, element count, index) of contiguous blocks of at most ``size``."""
    axis = next(a for a in range(len(shape)) if math.prod(shape[a + 1 :]) <= size)
    row = math.prod(shape[axis + 1 :])
    rows, first = size // row, 0
    for outer in itertools.product(*map(range, shape[:axis])):
        for start in range(0, shape[axis], rows):
            count = min(rows, shape[axis] - start) * row
            yield first, count, (*outer, slice(start, start + rows))
            first += count


def run_blocks(
    work: Callable[[int, Block], None], shape: tuple[int, ...], block_size: int, workers: int
) -> None:
    """Call ``work(first flat index, block)`` for every block. The caller's thread joins in."""
    total, done = math.prod(shape), 0
    waiting, lock, stop = blocks(shape, block_size), threading.Lock(), threading.Event()
    failures: list[BaseException] = []
    report = None if _this_thread.alone else _settings.current.progress

    def work_through(report: Callable[[int, int], None] | None) -> None:
        nonlocal done
        while not stop.is_set():
            with lock:
                job = next(waiting, None)
            if job is None:
                return
            first, count, block = job
            work(first, block)
            with lock:
                done += count
                so_far = done
            if report and so_far < total:
                report(so_far, total)

    def help_out() -> None:
        _this_thread.stop = stop
        try:
            work_through(None)
        except _StoppedError:
            pass
        except BaseException as error:
            failures.append(error)
            stop.set()

    helpers = []
    try:
        for _ in range(min(workers, math.ceil(total / block_size)) - 1):
            helper = threading.Thread(target=help_out, name="pykine", daemon=True)
            try:
                helper.start()
            except RuntimeError:  # no more threads to be had: those there are do the work
                break
            helpers.append(helper)
        work_through(report)
        for helper in helpers:
            while helper.is_alive():
                helper.join(0.05)  # on Windows, Ctrl-C cannot end a wait without a timeout
    finally:
        stop.set()
        for helper in helpers:
            helper.join()
    if failures:
        raise failures[0]
    if report:
        report(total, total)
