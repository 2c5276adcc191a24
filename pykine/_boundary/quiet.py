"""Filters warnings for one thread.

``warnings.catch_warnings`` saves and restores the filters of the whole process. When two threads
overlap in it, one's filter can stay for ever, and hide every later warning.
"""

from __future__ import annotations

import contextlib
import threading
import warnings
from collections.abc import Iterator
from typing import Any, Literal

import numpy as np


@contextlib.contextmanager
def thread_filter(action: Literal["ignore", "error"], message: str = "") -> Iterator[None]:
    """Do as ``warnings.filterwarnings`` does, in this thread and this block only."""
    threads = {threading.get_ident()}

    class InThisThread(type):
        def __subclasscheck__(cls, _category: type) -> bool:
            return threading.get_ident() in threads

    category: Any = InThisThread("AnyWarningInOneThread", (Warning,), {})
    warnings.filterwarnings(action, message, category)
    try:
        yield
    finally:
        threads.clear()  # so that any copy of the filter does nothing
        for entry in [entry for entry in warnings.filters[:] if entry[2] is category]:
            with contextlib.suppress(ValueError):  # another thread has replaced the filters
                warnings.filters.remove(entry)  # type: ignore[attr-defined]


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """Silence the warnings of work that the user did not ask for."""
    with thread_filter("ignore"), np.errstate(all="ignore"):
        yield
