"""The value of a setting that several threads change, each for a block or for good."""

from __future__ import annotations

import contextlib
import itertools
import threading
import weakref
from typing import Any


class Change:
    """One value given to a setting, by one thread."""

    def __init__(self, value: Any, handle: object) -> None:
        self.value, self.thread, self.handle = value, threading.get_ident(), weakref.ref(handle)
        self.is_block = False


class History:
    """The changes of one setting that still count, oldest first.

    Blocks in different threads may end in any order, so each takes its own change out, and none
    puts an old value back. There is no lock for a forked child to inherit: each edit is atomic.
    """

    def __init__(self, default: Any) -> None:
        self._default = default
        self._changes: list[Change] = []

    def __get__(self, owner: object, kind: object) -> Any:
        """Return the latest value; or inside a block, the latest that this thread gave."""
        if not (changes := self._changes[:]):
            return self._default
        own = [change for change in changes if change.thread == threading.get_ident()]
        return (own if any(change.is_block for change in own) else changes)[-1].value

    def add(self, change: Change) -> None:
        changes = self._changes[:]
        in_a_block = any(each.is_block for each in changes)
        for old, new in itertools.pairwise(changes):
            # With its handle gone, a change can no longer be undone by itself.
            for_good = old.handle() is new.handle() is None
            if for_good and (old.thread == new.thread or not in_a_block):
                self._remove(old)
        self._changes.append(change)

    def undo(self, change: Change) -> None:
        """Take a change out, with the plain calls that its thread has made since."""
        for later in list(itertools.dropwhile(lambda each: each is not change, self._changes[:])):
            if later is change or (later.thread == change.thread and not later.is_block):
                self._remove(later)

    def _remove(self, change: Change) -> None:
        with contextlib.suppress(ValueError):  # another thread was first
            self._changes.remove(change)
