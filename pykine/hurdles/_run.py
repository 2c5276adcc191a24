"""One race, stepped in the engine, with stops to call a policy function and to note the jumps."""

from __future__ import annotations

from math import nan
from typing import Any, NamedTuple

import numpy as np

from pykine import _core
from pykine._boundary.kernel import OVERSHOOTS, STEP_LIMIT, Named
from pykine._boundary.parameter import Parameter
from pykine._version1 import upgrade
from pykine.hurdles._setup import PolicyFunction, RaceSetup

_ANSWER = Parameter("The policy's jump speed", "m/s", "non-negative")
_TO_THE_END = 2**53
_FIRST_LOOK = 256  # frames before asking first whether the race is endless


class RaceState(NamedTuple):
    """A race between two frames: what a policy function is given, and what `LiveRace` shows.

    Attributes
    ----------
    frame : int
        The coming frame, counted from 0, and so the number of frames run.
    time : float
        In s.
    x, y : float
        The runner's centre and feet, in m.
    vx, vy : float
        In m/s. A policy sees `vx` after the coming frame's speeding up.
    cleared : int
        The hurdles whose far face is behind the runner's centre.
    distance : float
        From the runner's centre to that of the first hurdle not cleared, in m; inf after the last.
    hit_index : int
        The hurdle that ended the race, or -1.
    finished : bool
    grounded, over : bool
        Whether the runner can jump, and whether the race has ended, in any way.

    Examples
    --------
    >>> def policy(state):
    ...     return 5.0 if state.distance < 0.55 * state.vx else None
    >>> pk.hurdles.race("110m", policy).finished
    True
    """

    frame: int
    time: float
    x: float
    y: float
    vx: float
    vy: float
    cleared: int
    distance: float
    hit_index: int
    finished: bool

    @property
    def grounded(self) -> bool:
        """Whether the runner is on the ground."""
        return self.y <= 0

    @property
    def over(self) -> bool:
        """Whether the race has ended: at the finish, at a hurdle, or with no result."""
        return self.finished or self.hit_index >= 0 or self.frame < 0


_LOST = RaceState(-1, nan, nan, nan, nan, nan, -1, nan, -1, False)


class Run:
    """A race of plain floats under way. It gives no warnings; ``status`` holds the engine's."""

    state: RaceState

    def __init__(self, setup: RaceSetup, function: PolicyFunction | None = None) -> None:
        self.setup, self.function = setup, function
        self.arguments = setup.arguments()
        self.jumps: list[tuple[int, float]] = []
        self.status = 0
        self._step(dict.fromkeys(RaceState._fields, 0), 0, 0.0)

    def __setstate__(self, state: Named) -> None:
        self.__dict__.update(upgrade(state))
        self.arguments = self.setup.arguments()

    def advance(self, frames: int = _TO_THE_END, jump_speed: float = 0.0) -> Run:
        end = self.state.frame + frames
        # A caller who stops short of max_steps may yet jump by hand: that race is not given up.
        look = self.state.frame + _FIRST_LOOK if end >= self.setup.rules["max_steps"] else end
        while not self.state.over and self.state.frame < end:
            if self.state.frame >= look:
                look += look // 4
                self._give_up_if_endless()
                continue
            frame, count = self.state.frame, min(end, look) - self.state.frame
            if self.function and self.state.grounded:
                count, jump_speed = 1, jump_speed or self._ask(self.function)
            if jumped := self._step(self.state._asdict(), count, jump_speed):
                # It was in the last frame run, whose number a race that diverged no longer has.
                self.jumps.append((max(frame, self.state.frame - 1), jumped))
            jump_speed = 0.0
        return self

    def outcome(self) -> Named:
        """Return the fields of a Race."""
        shared = "finished", "cleared", "hit_index", "time", "x"
        return {name: getattr(self.state, name) for name in shared} | {"frames": self.state.frame}

    def _give_up_if_endless(self) -> None:
        request = self.arguments | self.state._asdict() | {"any_jumps": self.function is not None}
        if _core.hurdle_race_outlook(request)["endless"]:
            self.state, self.status = _LOST, STEP_LIMIT

    def _ask(self, function: PolicyFunction) -> float:
        answer: Any = function(self.state._replace(vx=self._coming_speed))
        if answer is None or answer is False or answer is np.False_:
            return 0.0
        if answer is True or answer is np.True_:
            raise TypeError("A policy must return a jump speed, or None for no jump, not True.")
        return _ANSWER.scalar(answer)

    def _step(self, state: Named, frames: int, jump_speed: float) -> float:
        """Run until a take-off or a landing at most. Return the speed of the take-off, or 0."""
        request = self.arguments | state | {"frames": frames, "jump_speed": jump_speed}
        after = _core.hurdle_race_advance(request)
        jumped, self._coming_speed = after.pop("jumped"), after.pop("coming_speed")
        status = after.pop("status")
        # It is of these frames only. As in a batch, overshooting hides no other status.
        self.status = (self.status or status) if status == OVERSHOOTS else (status or self.status)
        self.state = RaceState(**after)
        return float(jumped)
