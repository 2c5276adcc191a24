"""One point of a path."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pykine._boundary import carried
from pykine._boundary.kernel import Kernel
from pykine._boundary.options import DEFAULT_MAX_STEPS, flag, refuse_unused
from pykine._boundary.physical import DEFAULT_RTOL, TIME, X, Y, air_arguments
from pykine._flights.launch import (
    STATE_UNITS,
    TRUE_PATH_REPORTS,
    launch_arguments,
    refuse_unused_degrees,
    solver_arguments,
)
from pykine._methods import for_method
from pykine._result import Result

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pykine._types import MethodOrLoop, Values

_KERNELS = {
    name: Kernel(f"state_at_{name}", cost=1e-7, grain=512, reports=TRUE_PATH_REPORTS)
    for name in "txy"
}
_FRAME_KERNELS = {name: Kernel(f"frame_state_at_{name}", cost=1e-6, grain=128) for name in "txy"}
_FRAME_GOALS = {"t": 0.0, "x": 1.0, "y": 2.0}  # as in kine_frame_goal, where rising is one more


@dataclass(frozen=True, repr=False, eq=False)
class State(Result):
    """What `state_at` returns. Every field is NaN where the x or y is never reached.

    Attributes
    ----------
    t
        Time since launch, in s.
    x, y
        Position, in m.
    vx, vy
        Velocity, in m/s.

    Examples
    --------
    >>> pk.state_at(velocity=(3, 10), t=1, gravity=10).y
    5.0
    """

    t: Values
    x: Values
    y: Values
    vx: Values
    vy: Values

    _si_units = STATE_UNITS


def state_at(
    speed: ArrayLike | None = None,
    angle: ArrayLike | None = None,
    *,
    t: ArrayLike | None = None,
    x: ArrayLike | None = None,
    y: ArrayLike | None = None,
    rising: bool = False,
    velocity: tuple[ArrayLike, ArrayLike] | None = None,
    height: ArrayLike = 0,
    gravity: ArrayLike = 9.81,
    quadratic_drag: ArrayLike = 0,
    linear_drag: ArrayLike = 0,
    wind: ArrayLike = 0,
    lift: ArrayLike = 0,
    scale_height: ArrayLike | None = None,
    dt: ArrayLike | None = None,
    method: MethodOrLoop | None = None,
    hold_frames: ArrayLike | None = None,
    degrees: bool = False,
    rtol: float = DEFAULT_RTOL,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> State:
    """Find the state at a time, on first reaching an x, or on passing a y. The ground is ignored.

    Parameters
    ----------
    speed, angle : array_like
        The launch, in m/s and in radians above the horizontal.
    t, x, y : array_like
        Give one of them: a time since launch in s, an x in m, or a y in m that it first comes down
        through. It broadcasts with the rest. The answer may be the launch itself.
    rising : bool
        With ``y``: find where it first goes up through that y, and not down.
    velocity, height, gravity, quadratic_drag, linear_drag, wind, lift, scale_height, degrees, rtol
        As in `flight`. Here gravity may be zero even with drag.
    dt, method, hold_frames, max_steps
        As in `flight`. Between two frames, the position and the velocity are interpolated
        along a straight line.

    Returns
    -------
    State

    Examples
    --------
    Does it pass over a wall 8 m high and 30 m away?

    >>> round(pk.state_at(20, 45, degrees=True, x=30).y, 2)
    7.93
    """
    before = carried.log.counts
    given = locals()
    launch = launch_arguments(speed, angle, velocity, height, degrees)
    refuse_unused_degrees(velocity, degrees)
    goals = [(check, value) for check, value in ((TIME, t), (X, x), (Y, y)) if value is not None]
    if len(goals) != 1:
        raise TypeError("Give exactly one of t= (a time), x= (a distance) and y= (a height).")
    if flag("rising", rising) and y is None:
        refuse_unused("without y=, the height to go up through: leave it out", rising=True)
    ((check, value),) = goals
    shot = launch | solver_arguments(given) | air_arguments(given)
    shot[check.name] = check(value)
    if dt is None:
        kernel = _KERNELS[check.name]
        shot |= {"by_x": check is X, "by_y": check is Y, "rising": rising}
    else:
        kernel = for_method(_FRAME_KERNELS[check.name], shot)
        shot["goal"] = _FRAME_GOALS[check.name] + bool(rising)
    return State(**kernel(shot))._with_units(before)
