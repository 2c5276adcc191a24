"""The race that is easiest to time."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from pykine._boundary import carried
from pykine._boundary.containers import plain
from pykine._boundary.kernel import STEP_LIMIT, Kernel, Report
from pykine._boundary.messages import SimulationWarning
from pykine._boundary.options import DEFAULT_MAX_STEPS
from pykine._boundary.parameter import Parameter
from pykine._boundary.unit_names import FieldUnits
from pykine._result import Result
from pykine.hurdles._arguments import TUNNELS, frame_rules, tunnelling
from pykine.hurdles._course import Course, as_course
from pykine.hurdles._outcome import Race
from pykine.hurdles._run import Run
from pykine.hurdles._setup import Jumps, RaceSetup, entrant_arguments
from pykine.hurdles._sweep import own, sweeps

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from pykine._types import MethodName, Values
    from pykine.hurdles._arguments import CollisionName

_MAX_JUMP_SPEED = Parameter("max_jump_speed", "m/s", "non-negative")
_PLAN = Kernel(
    "hurdle_plan",
    cost=5e-4,
    axis="hurdle",
    reports={
        STEP_LIMIT: Report(
            SimulationWarning,
            "would pass max_steps frames in the run or in a jump, giving a slack of -1. Use a "
            "larger max_speed, acceleration or dt, or raise max_steps.",
        ),
        TUNNELS: tunnelling(", which gives a slack of -1"),
    },
)


@dataclass(frozen=True, repr=False, eq=False)
class Plan(Result):
    """One jump per hurdle. Any choice of one frame from each ``first..last`` finishes with no hit.

    Attributes
    ----------
    slack
        The number of take-off frames that every hurdle allows; 0 if there is no such race.
    blocked_index
        If there is none, the first hurdle that no timing can clear, counted from 0; otherwise -1.
    first, last, jump_speed
        Per hurdle, on the last axis: the earliest and latest take-off frame, and the upward speed
        in m/s. If every race has a hit, they get the runner as far as that hurdle, and from
        there on are -1 and NaN.

    Examples
    --------
    >>> plan = pk.hurdles.plan(max_speed=10)
    >>> plan.slack, plan.blocked_index
    (0, 8)
    """

    _series_axis = "hurdle"
    _si_units = FieldUnits(jump_speed="m/s")

    slack: Values
    blocked_index: Values
    first: Values
    last: Values
    jump_speed: Values
    _setup: RaceSetup = field(repr=False, compare=False, kw_only=True)
    _max_jump_speed: Any = field(repr=False, compare=False, kw_only=True)

    @property
    def jumps(self) -> Jumps:
        """For one plan, each ``(frame, jump_speed)`` in the middle of its range, for `race`."""
        if np.ndim(self.slack):
            raise ValueError(
                f"jumps is for one plan, but this has shape {self.slack.shape}. Pass one number "
                "for each argument of plan."
            )
        columns = (plain(column).tolist() for column in (self.first, self.last, self.jump_speed))
        rows = zip(*columns, strict=True)
        return tuple(((first + last) // 2, speed) for first, last, speed in rows if first >= 0)

    def plot(self, ax: Axes | None = None, *, unit: str = "m") -> Axes:
        """Draw one plan's earliest and latest races from the side, or the slack of many plans.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
        unit : str
            The unit of length, as in `pykine.Trajectory.plot`.

        Examples
        --------
        >>> ax = pk.hurdles.plan("60m_men").plot()
        """
        from pykine.hurdles._plot_races import plot_plan, plot_plans

        scale, plan = self._scale(unit), self._computed()
        arguments = {"max_jump_speed": self._max_jump_speed, **self._setup.entrant}
        if axes := sweeps(plan.slack, arguments, scale):
            return plot_plans(plan, axes, ax)
        # The earliest race, which with no slack ends at the blocked hurdle; and then the latest.
        extremes = [plan.first, plan.last][: 0 if plan.slack < 0 else 1 if plan.slack <= 1 else 2]
        races = [plan._race(frames) for frames in extremes]
        return plot_plan(plan, self._setup.course, [(r, r.path) for r in races], ax, scale)

    def _race(self, frames: Values) -> Race:
        """Run the race that takes off in these frames."""
        rows = zip(plain(frames).tolist(), plain(self.jump_speed).tolist(), strict=True)
        setup = self._setup.single("plot")._replace(policy=tuple(r for r in rows if r[0] >= 0))
        return Race(**Run(setup).advance().outcome(), _setup=setup)


def plan(
    course: Course | str = "110m",
    *,
    max_jump_speed: ArrayLike = 6,
    max_speed: ArrayLike = 8.5,
    acceleration: ArrayLike = 3,
    start_speed: ArrayLike = 0,
    body_width: ArrayLike = 0.5,
    dt: ArrayLike = 1 / 60,
    gravity: ArrayLike = 9.81,
    method: MethodName | None = None,
    collision: CollisionName | None = None,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Plan:
    """Find the race with one jump per hurdle that leaves the most frames for each take-off.

    There is no drag. The search is exact: no other choice of frames and jump speeds leaves more
    frames. A jump over two hurdles is not tried.

    Parameters
    ----------
    course : Course or str
        A course, or a name from `COURSES`.
    max_jump_speed : array_like
        The greatest upward speed allowed, in m/s.
    max_speed, acceleration, start_speed, body_width, dt, method, collision, max_steps
        As in `race`. Give `race` the same values to run the plan.
    gravity : array_like
        In m/s². It must be positive.

    Returns
    -------
    Plan

    Examples
    --------
    >>> plan = pk.hurdles.plan("110m", max_speed=9)
    >>> plan.slack
    5
    >>> pk.hurdles.race("110m", plan.jumps, max_speed=9).finished
    True
    """
    before = carried.log.counts
    entrant = entrant_arguments(locals())
    setup = RaceSetup(as_course(course), entrant, frame_rules(method, collision, max_steps))
    hurdles, limit = len(setup.course.positions), _MAX_JUMP_SPEED(max_jump_speed)
    if hurdles == 0:
        raise ValueError("course has no hurdles, so there is nothing to plan. Give it positions.")
    outputs = _PLAN(setup.arguments() | {"max_jump_speed": limit}, length=hurdles)
    kept = own(entrant | {"max_jump_speed": limit}, outputs["slack"])
    limit = kept.pop("max_jump_speed")
    result = Plan(**outputs, _setup=setup._replace(entrant=kept), _max_jump_speed=limit)
    return result._with_units(before)
