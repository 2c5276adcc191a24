"""The checked arguments of a race, in the form that the engine takes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np

from pykine._boundary.containers import plain
from pykine._boundary.kernel import STEP_LIMIT, Kernel, Named, Report
from pykine._boundary.messages import SimulationWarning, brief
from pykine._boundary.options import choose, whole_number
from pykine._boundary.parameter import Parameter
from pykine._boundary.physical import DT, POSITIVE_GRAVITY, air_arguments
from pykine._version1 import Setup  # noqa: F401 - stored results look for it here
from pykine.hurdles._arguments import BODY_WIDTH, TUNNELS, tunnelling

if TYPE_CHECKING:
    from pykine.hurdles._course import Course
    from pykine.hurdles._run import RaceState

Jumps: TypeAlias = tuple[tuple[int, float], ...]
PolicyFunction: TypeAlias = Callable[["RaceState"], float | None]
Policy: TypeAlias = Literal["apex"] | Iterable[tuple[int, float]] | PolicyFunction

_MAX_SPEED = Parameter("max_speed", "m/s", "non-negative")
_START_SPEED = Parameter("start_speed", "m/s", "non-negative")
_ACCELERATION = Parameter("acceleration", "m/s^2", "non-negative")

_REPORTS = {
    STEP_LIMIT: Report(
        SimulationWarning,
        "would not reach the finish within max_steps frames, giving NaN. Use a larger max_speed, "
        "acceleration or dt, or less headwind, or raise max_steps.",
    ),
    TUNNELS: tunnelling(""),
}
RACES = Kernel("hurdle_races", cost=2e-6, grain=16, reports=_REPORTS)


class RaceSetup(NamedTuple):
    """All that decides a race. It pickles, so a result can keep it and run the race again."""

    course: Course
    entrant: Named  # the numbers that broadcast
    rules: Named
    policy: Literal["apex"] | Jumps = ()

    def arguments(self) -> Named:
        """Return all of it as the engine takes it."""
        course, apex = self.course, self.policy == "apex"
        frames, speeds = np.array(() if apex else self.policy, float).reshape(-1, 2).T.copy()
        return {
            **self.entrant,
            **self.rules,
            "length": course.length,
            "hurdle_height": course.hurdle_height,
            "thickness": course.thickness,
            "positions": np.array(course.positions, float),
            "apex": apex,
            "jump_frames": frames,
            "jump_speeds": speeds,
        }

    def single(self, what: str) -> RaceSetup:
        """Return it with plain floats, or explain that ``what`` needs one race."""
        for name, value in self.entrant.items():
            if np.ndim(value):
                raise ValueError(
                    f"{what} is for one race, but {name} has shape {value.shape}. Pass one number "
                    "for each argument."
                )
        return self._replace(entrant={name: float(plain(v)) for name, v in self.entrant.items()})


def entrant_arguments(given: Mapping[str, Any]) -> Named:
    """Check the runner and the air of a call: ``given`` is its ``locals()``."""
    if given["dt"] is None:
        raise TypeError("dt must be a number, not None: a race is always run by a frame loop.")
    checks = _MAX_SPEED, _START_SPEED, _ACCELERATION, BODY_WIDTH, DT
    runner = {check.name: check(given[check.name]) for check in checks}
    return runner | air_arguments(given, pull=POSITIVE_GRAVITY)


def split_policy(policy: Policy) -> tuple[Literal["apex"] | Jumps, PolicyFunction | None]:
    """Check a policy. Return the part that the engine follows, and the function, if it is one."""
    if isinstance(policy, str):
        choose("A named policy", policy, ("apex",))
        return "apex", None
    if callable(policy):
        return (), policy
    if isinstance(policy, Mapping) or not np.iterable(policy):
        hint = " For a plan, pass its .jumps." if hasattr(type(policy), "jumps") else ""
        raise TypeError(
            'policy must be "apex", a sequence of (frame, jump_speed), or a function of the '
            f"state, not a {type(policy).__name__}.{hint}"
        )
    jumps: dict[int, float] = {}
    for i, pair in enumerate(policy):
        frame, jump_speed = _scheduled_jump(f"policy[{i}]", pair)
        if frame in jumps:
            raise ValueError(f"policy[{i}] is a second jump in frame {frame}. Keep one of them.")
        jumps[frame] = jump_speed
    return tuple(sorted(jumps.items())), None


def _scheduled_jump(name: str, pair: Any) -> tuple[int, float]:
    is_row = isinstance(pair, Sequence) or np.ndim(pair) == 1
    if isinstance(pair, str | bytes) or not is_row or len(pair) != 2:
        raise TypeError(f"{name} must be a pair (frame, jump_speed), not {brief(pair)}.")
    frame, jump_speed = pair
    speed = Parameter(f"The jump_speed of {name}", "m/s", "non-negative").scalar(jump_speed)
    return whole_number(f"The frame of {name}", frame), speed
