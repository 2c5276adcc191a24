"""Whole races, one or many."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from pykine._boundary import carried
from pykine._boundary.kernel import Named
from pykine._boundary.options import DEFAULT_MAX_STEPS
from pykine.hurdles._arguments import frame_rules
from pykine.hurdles._course import Course, as_course
from pykine.hurdles._outcome import Race
from pykine.hurdles._run import Run
from pykine.hurdles._setup import (
    RACES,
    Policy,
    PolicyFunction,
    RaceSetup,
    entrant_arguments,
    split_policy,
)
from pykine.hurdles._sweep import own

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pykine._types import MethodName
    from pykine.hurdles._arguments import CollisionName


def race(
    course: Course | str = "110m",
    policy: Policy = "apex",
    *,
    max_speed: ArrayLike = 8.5,
    acceleration: ArrayLike = 3,
    start_speed: ArrayLike = 0,
    body_width: ArrayLike = 0.5,
    dt: ArrayLike = 1 / 60,
    gravity: ArrayLike = 9.81,
    quadratic_drag: ArrayLike = 0,
    linear_drag: ArrayLike = 0,
    wind: ArrayLike = 0,
    method: MethodName | None = None,
    collision: CollisionName | None = None,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Race:
    """Run a hurdle race in a frame loop, until the finish or the first hit.

    Each frame, counted from 0, does this: speed up (in the air too), jump if the runner is on the
    ground and the policy says so, move, stop at the ground, test for a hit, count the hurdles that
    were passed, and test for the finish.

    Parameters
    ----------
    course : Course or str
        A course, or a name from `COURSES`.
    policy : "apex", sequence of (frame, jump_speed), or callable
        When to jump. ``"apex"`` tries to rise 0.15 m above the next hurdle, and so assumes metres.
        In a sequence, a jump whose frame comes while the runner is in the air is skipped. A
        function is called with a `RaceState` in each frame that starts on the ground. It returns a
        jump speed, or None or 0 for no jump. In a batch it is used for one race after another, so
        it should remember nothing.
    max_speed, start_speed : array_like
        The runner's top speed, and its speed at x = 0, in m/s.
    acceleration : array_like
        In m/s².
    body_width : array_like
        The width of the runner's box, in m.
    dt : array_like
        A frame's length, in s.
    gravity, quadratic_drag, linear_drag, wind : array_like
        As in `pykine.flight`. They act only in the air. Gravity must be positive.
    method : str, optional
        A name from `pykine.METHODS`. The default is ``"semi_implicit_euler"``.
    collision : {"swept", "frame"}, optional
        Whether the straight path between frames is tested (the default), or only the frames. With
        ``"frame"``, a step that is long enough to pass through a hurdle gives a warning.
    max_steps : int
        The most frames to run. A race that needs more gives NaN and a warning.

    Returns
    -------
    Race

    See Also
    --------
    LiveRace : The same race, a few frames at a time.

    Examples
    --------
    >>> pk.hurdles.race("110m", max_speed=[8, 9, 10]).finished
    array([ True,  True, False])
    >>> pk.hurdles.race("60m_men", [(150, 5.0)]).hit_index
    1
    """
    before = carried.log.counts
    entrant = entrant_arguments(locals())
    schedule, function = split_policy(policy)
    setup = RaceSetup(
        as_course(course), entrant, frame_rules(method, collision, max_steps), schedule
    )
    if function is None:
        found = RACES(setup.arguments())
    elif any(map(np.ndim, entrant.values())):
        found = RACES.call_each(
            partial(_ask_through, setup._replace(entrant={}), function), entrant
        )
    else:
        # Keep the jumps and not the function, which may not pickle or answer the same way twice.
        setup = setup._replace(policy=tuple(Run(setup.single("race"), function).advance().jumps))
        found = RACES(setup.arguments())
    if type(found["x"]) is not float:
        setup = setup._replace(entrant=own(entrant, found["x"]))
    return Race(**found, _setup=setup)._with_units(before)


def _ask_through(setup: RaceSetup, function: PolicyFunction, entrant: Named) -> Named:
    run = Run(setup._replace(entrant=entrant), function).advance()
    return run.outcome() | {"status": run.status}
