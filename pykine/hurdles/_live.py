"""A race to play: a few frames at a time, with jumps that the caller makes."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pykine._boundary import carried
from pykine._boundary.kernel import DIVERGED, STEP_LIMIT, Kernel, Report
from pykine._boundary.messages import SimulationWarning, warn
from pykine._boundary.options import DEFAULT_MAX_STEPS, whole_number
from pykine.hurdles._arguments import JUMP_SPEED, frame_rules
from pykine.hurdles._course import Course, as_course
from pykine.hurdles._outcome import Race
from pykine.hurdles._run import RaceState, Run
from pykine.hurdles._setup import RACES, Policy, RaceSetup, entrant_arguments, split_policy

if TYPE_CHECKING:
    from pykine._types import MethodName
    from pykine.hurdles._arguments import CollisionName

_TOO_MANY_TRIES = Report(
    SimulationWarning,
    "would need over max_steps frames to try every take-off, giving None. Use a larger dt, or "
    "raise max_steps.",
)
_DIVERGED = Report(SimulationWarning, "had a jump that diverged, giving None. Use a smaller dt.")
_ZONE = Kernel(
    "hurdle_takeoff_zone", cost=1e-4, reports={STEP_LIMIT: _TOO_MANY_TRIES, DIVERGED: _DIVERGED}
)


class TakeoffZone(NamedTuple):
    """The first part of the track from which a jump clears the next hurdle.

    A long jump may have a second zone, further on, from which it also clears the hurdle after.
    ``takeoff_zone(jump_speed, after=zone.last)`` finds it.

    Attributes
    ----------
    first, last : int
        The earliest and the latest take-off frame.
    start, end : float
        Where the runner's centre is as those frames begin, in m.

    Examples
    --------
    >>> zone = pk.hurdles.LiveRace().takeoff_zone(5)
    >>> zone.first, zone.last
    (143, 159)
    """

    first: int
    last: int
    start: float
    end: float


class LiveRace:
    """One race, run a few frames at a time, for a game. Its frames are exactly those of `race`.

    Parameters
    ----------
    course : Course or str
        As in `race`.
    policy : "apex", sequence of (frame, jump_speed), or callable
        As in `race`. By default there is none, and every jump is made with `advance`.
    max_speed, acceleration, start_speed, body_width, dt : float
        As in `race`, but one number each.
    method, collision, max_steps
        As in `race`.
    gravity, quadratic_drag, linear_drag, wind : float
        As in `pykine.flight`, but one number each. They act only in the air.

    Examples
    --------
    >>> live = pk.hurdles.LiveRace("60m_men", max_speed=7)
    >>> while zone := live.takeoff_zone(5):
    ...     state = live.advance(zone.first - live.state.frame)
    ...     state = live.advance(jump_speed=5)
    >>> live.advance(1000).finished
    True
    >>> len(live.result().jumps)
    5
    """

    _known: carried.Known = ()

    def __init__(
        self,
        course: Course | str = "110m",
        policy: Policy = (),
        *,
        max_speed: float = 8.5,
        acceleration: float = 3,
        start_speed: float = 0,
        body_width: float = 0.5,
        dt: float = 1 / 60,
        gravity: float = 9.81,
        quadratic_drag: float = 0,
        linear_drag: float = 0,
        wind: float = 0,
        method: MethodName | None = None,
        collision: CollisionName | None = None,
        max_steps: int = DEFAULT_MAX_STEPS,
    ) -> None:
        before = carried.log.counts
        entrant = entrant_arguments(locals())
        schedule, function = split_policy(policy)
        rules = frame_rules(method, collision, max_steps)
        setup = RaceSetup(as_course(course), entrant, rules, schedule).single("LiveRace")
        self._run, self._reported = Run(setup, function), 0
        self._known = carried.since(before)
        self._report()

    def __repr__(self) -> str:
        return f"<LiveRace at {self.state}>"

    @property
    def course(self) -> Course:
        """The `Course` that is being run."""
        return self._run.setup.course

    @property
    def state(self) -> RaceState:
        """The `RaceState` after the frames run so far."""
        return self._run.state

    def advance(self, frames: int = 1, *, jump_speed: float | None = None) -> RaceState:
        """Run some frames, or fewer if the race ends, and return the new state.

        Parameters
        ----------
        frames : int
        jump_speed : float, optional
            Jump with this speed, in m/s, in the first of these frames. It replaces the policy's
            choice, and is skipped if the runner is in the air.

        Examples
        --------
        >>> pk.hurdles.LiveRace().advance(10, jump_speed=5).grounded
        False
        """
        jump = 0.0 if jump_speed is None else JUMP_SPEED.scalar(jump_speed)
        self._run.advance(whole_number("frames", frames), jump)
        self._report()
        return self.state

    def takeoff_zone(self, jump_speed: float, *, after: int | None = None) -> TakeoffZone | None:
        """Find the first run of frames in which a jump would clear the next hurdle.

        The jump must also land without a hit. It tries each frame, so unlike `window` it allows
        for a runner who is still speeding up. In the air, the next hurdle is the first one ahead
        after landing. The policy is not asked.

        Parameters
        ----------
        jump_speed : float
            In m/s.
        after : int, optional
            Look only at frames later than this. A long jump that lands on the hurdle after the
            next may clear both from further on: pass a zone's ``last`` to get the zone after it.

        Returns
        -------
        TakeoffZone or None
            None if there is no such frame, or no hurdle left.

        Examples
        --------
        >>> pk.hurdles.LiveRace().takeoff_zone(3) is None
        True
        >>> live = pk.hurdles.LiveRace()
        >>> zone = live.takeoff_zone(8)
        >>> zone[:2], live.takeoff_zone(8, after=zone.last)[:2]
        ((96, 146), (161, 169))
        """
        jump = JUMP_SPEED.scalar(jump_speed)
        earliest = 0 if after is None else whole_number("after", after, most=2**53 - 1) + 1
        if self.state.over:
            return None
        now = self._run.arguments | self.state._asdict()
        zone = TakeoffZone(**_ZONE(now | {"jump_speed": jump, "earliest": earliest}))
        return zone if zone.first >= 0 else None

    def result(self) -> Race:
        """Return the race so far as a `Race`, with its path, jumps, plot and animation.

        Examples
        --------
        >>> live = pk.hurdles.LiveRace("110m", "apex")
        >>> state = live.advance(10_000)
        >>> live.result() == pk.hurdles.race("110m", "apex")
        True
        """
        run = self._run
        setup = run.setup._replace(policy=tuple(run.jumps))
        return Race(**run.outcome(), _setup=setup)._keep(_known=self._known)

    def _report(self) -> None:
        if self._run.status != self._reported:
            self._reported = self._run.status
            warn(f"The race {RACES.reports[self._reported].text}", SimulationWarning)
