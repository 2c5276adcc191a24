"""Inverse problems: which launch does what is asked?"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pykine._boundary import carried
from pykine._boundary.kernel import Kernel, Named
from pykine._boundary.options import DEFAULT_MAX_STEPS, flag
from pykine._boundary.parameter import Parameter
from pykine._boundary.physical import (
    ANGLE,
    HEIGHT,
    POSITIVE_GRAVITY,
    SPEED,
    X,
    Y,
    air_arguments,
    ground_arguments,
    is_vacuum,
)
from pykine._boundary.unit_names import FieldUnits
from pykine._flights.launch import TRUE_PATH_REPORTS, loop_arguments
from pykine._methods import for_method
from pykine._result import Result

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pykine._types import MethodOrLoop, Values

_TIME, _APEX = Parameter("time", "s", "positive"), Parameter("apex", "m")
_JUMP_APEX = Parameter("apex", "m", "non-negative")
_OPTIMAL_ANGLE, _AIM, _REQUIRED_SPEED, _ENVELOPE, _LAUNCH_TO, _LAUNCH_WITH_APEX = (
    Kernel(entry, cost=2e-4, reports=TRUE_PATH_REPORTS)
    for entry in (
        "optimal_angle",
        "aim",
        "required_speed",
        "envelope",
        "launch_to",
        "launch_with_apex",
    )
)
_IN_A_LOOP = {
    kernel: Kernel(kernel.entry, cost=2e-4)  # with the reports of a frame loop
    for kernel in (_AIM, _REQUIRED_SPEED, _LAUNCH_TO, _LAUNCH_WITH_APEX)
}
_JUMP_SPEED = Kernel("jump_speed", cost=2e-5, reports=TRUE_PATH_REPORTS)
_FRAME_JUMP_SPEED = Kernel("frame_jump_speed", cost=2e-5)
_CLOSED_FORM_COST, _QUICK_COST = 5e-8, 4e-6
_NEED_CARE = {"lift", "scale_height", "ground_angle"}  # which the quick search does not take
_OPTIONS = {"careful": False, "method": 0.0, "max_steps": 0.0}


def _solve(kernel: Kernel, air: Named, **question: Any) -> Named:
    """Run a search, with the messages and the cost that suit its air or its frame loop."""
    if "dt" in question:
        return for_method(_IN_A_LOOP[kernel], question)(_OPTIONS | air | question)
    request = _OPTIONS | air | question
    if is_vacuum(air):
        return kernel(request, cost=_CLOSED_FORM_COST)
    return kernel(request, cost=_QUICK_COST if _NEED_CARE.isdisjoint(request) else None)


@dataclass(frozen=True, repr=False, eq=False)
class Aim(Result):
    """What `aim` returns. Both angles are NaN where the target is out of reach.

    Attributes
    ----------
    low, high
        The angle that arrives first, and the one that arrives last, from -pi to pi.

    Examples
    --------
    >>> pk.aim(20, 0, 20, gravity=10, degrees=True)
    Aim(
        low=15,
        high=75,
    )
    """

    low: Values
    high: Values

    _si_units = FieldUnits(low="rad", high="rad")


@dataclass(frozen=True, repr=False, eq=False)
class Launch(Result):
    """What `launch_to` returns. Every field is NaN where there is no such launch.

    Attributes
    ----------
    speed, angle
        In m/s, and in radians above the horizontal, from -pi to pi.
    vx, vy
        The same launch as a velocity, in m/s.
    time
        From launch to arrival, in s.

    Examples
    --------
    >>> pk.launch_to(6, -2, time=2, gravity=5, degrees=True)
    Launch(
        speed=5,
        angle=53.1301,
        vx=3,
        vy=4,
        time=2,
    )
    """

    speed: Values
    angle: Values
    vx: Values
    vy: Values
    time: Values

    _si_units = FieldUnits(speed="m/s", angle="rad", vx="m/s", vy="m/s", time="s")


def optimal_angle(
    speed: ArrayLike,
    *,
    height: ArrayLike = 0,
    gravity: ArrayLike = 9.81,
    quadratic_drag: ArrayLike = 0,
    linear_drag: ArrayLike = 0,
    wind: ArrayLike = 0,
    lift: ArrayLike = 0,
    scale_height: ArrayLike | None = None,
    ground_angle: ArrayLike | None = None,
    degrees: bool = False,
) -> Values:
    """Find the launch angle whose flight lands at the greatest x.

    Parameters
    ----------
    speed : array_like
        In m/s.
    height, gravity, quadratic_drag, linear_drag, wind, lift, scale_height, ground_angle, degrees
        As in `flight`.

    Returns
    -------
    float or array
        In radians. NaN if it starts below the ground and no angle gets above it, or if there is
        no gravity.

    Examples
    --------
    >>> pk.optimal_angle(10, height=[0, 10], degrees=True).round(1)
    array([45. , 30.2])
    """
    air, degrees = air_arguments(locals()), flag("degrees", degrees)
    question = {"speed": SPEED(speed), "height": HEIGHT(height)}
    question |= ground_arguments(ground_angle, degrees)
    return _solve(_OPTIMAL_ANGLE, air, **question, degrees=degrees)["angle"]


def aim(
    x: ArrayLike,
    y: ArrayLike,
    speed: ArrayLike,
    *,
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
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Aim:
    """Find the launch angles whose paths pass through (x, y). The ground is ignored.

    Parameters
    ----------
    x, y : array_like
        The target, in m.
    speed : array_like
        In m/s.
    height, gravity, quadratic_drag, linear_drag, wind, lift, scale_height, degrees
        As in `flight`.
    dt, method, hold_frames, max_steps
        As in `flight`. The shot then hits in that frame loop, whose path is the straight lines
        between its frames. With a Loop, the answer is NaN unless it misses by at most 0.1% of the
        target's distance.

    Returns
    -------
    Aim

    Examples
    --------
    To hit a target behind you, the second way is to throw forward and let the wind return it:

    >>> angles = pk.aim(-5, 0, 20, quadratic_drag=0.1, wind=-8, degrees=True)
    >>> round(angles.low), round(angles.high)
    (176, 68)
    """
    before = carried.log.counts
    given = locals()
    loop, air, degrees = loop_arguments(given), air_arguments(given), flag("degrees", degrees)
    question = {"x": X(x), "y": Y(y), "speed": SPEED(speed), "height": HEIGHT(height)}
    return Aim(**_solve(_AIM, air, **question, **loop, degrees=degrees))._with_units(
        before, degrees
    )


def required_speed(
    x: ArrayLike,
    y: ArrayLike,
    angle: ArrayLike,
    *,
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
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Values:
    """Find the least speed whose path passes through (x, y). The ground is ignored.

    Parameters
    ----------
    x, y : array_like
        The target, in m.
    angle : array_like
        Above the horizontal, in radians.
    height, gravity, quadratic_drag, linear_drag, wind, lift, scale_height, degrees
        As in `flight`.
    dt, method, hold_frames, max_steps
        As in `flight`. The shot then hits in that frame loop, as `aim` describes.

    Returns
    -------
    float or array
        In m/s. NaN if no speed gets there, or if there is no gravity. With drag, speeds are tried
        up to 1e50; docs/models.md gives the limits with lift, thin air or ``dt``.

    Examples
    --------
    A free throw, released at 2 m, to a hoop 4.2 m away and 3.05 m high:

    >>> round(pk.required_speed(4.2, 3.05, 52, height=2, degrees=True), 2)
    7.26
    """
    given = locals()
    loop, air, degrees = loop_arguments(given), air_arguments(given), flag("degrees", degrees)
    question = {"x": X(x), "y": Y(y), "angle": ANGLE(angle, degrees), "height": HEIGHT(height)}
    return _solve(_REQUIRED_SPEED, air, **question, **loop, degrees=degrees)["speed"]


def launch_to(
    x: ArrayLike,
    y: ArrayLike,
    *,
    time: ArrayLike | None = None,
    apex: ArrayLike | None = None,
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
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Launch:
    """Find the slowest launch whose path passes through (x, y). The ground is ignored.

    Parameters
    ----------
    x, y : array_like
        The target, in m.
    time, apex : array_like, optional
        Give at most one of them. ``time`` is how long the flight must take, in s. ``apex`` is its
        greatest y from launch to arrival, in m; one below the launch or the target gives NaN.
    height, gravity, quadratic_drag, linear_drag, wind, lift, scale_height, degrees
        As in `flight`.
    dt, method, hold_frames, max_steps
        As in `flight`. The shot then hits in that frame loop, as `aim` describes.

    Returns
    -------
    Launch

    Examples
    --------
    The slowest throw onto a roof 5 m high and 20 m away, and one that rises to 10 m:

    >>> round(pk.launch_to(20, 5).speed, 2), round(pk.launch_to(20, 5, apex=10).speed, 2)
    (15.85, 16.23)
    """
    before = carried.log.counts
    given = locals()
    loop, air, degrees = loop_arguments(given), air_arguments(given), flag("degrees", degrees)
    question = {"x": X(x), "y": Y(y), "height": HEIGHT(height)}
    if time is not None and apex is not None:
        raise TypeError("Give time= or apex=, not both: either one alone decides the launch.")
    if time is not None:
        question["time"] = _TIME(time)
    if apex is not None:
        question["apex"] = _APEX(apex)
    kernel = _LAUNCH_TO if apex is None else _LAUNCH_WITH_APEX
    found = _solve(kernel, air, **question, **loop, degrees=degrees)
    return Launch(**found)._with_units(before, degrees)


def envelope(
    x: ArrayLike,
    speed: ArrayLike,
    *,
    height: ArrayLike = 0,
    gravity: ArrayLike = 9.81,
    quadratic_drag: ArrayLike = 0,
    linear_drag: ArrayLike = 0,
    wind: ArrayLike = 0,
    lift: ArrayLike = 0,
    scale_height: ArrayLike | None = None,
) -> Values:
    """Find the greatest y that any launch angle reaches at x. The ground is ignored.

    Parameters
    ----------
    x : array_like
        In m.
    speed : array_like
        In m/s.
    height, gravity, quadratic_drag, linear_drag, wind, lift, scale_height
        As in `flight`.

    Returns
    -------
    float or array
        In m. NaN where drag stops every shot before x.

    Examples
    --------
    >>> pk.envelope([0, 20, 40], 20, gravity=10)
    array([20., 15.,  0.])
    """
    air = air_arguments(locals())
    return _solve(_ENVELOPE, air, x=X(x), speed=SPEED(speed), height=HEIGHT(height))["y"]


def jump_speed(
    apex: ArrayLike,
    *,
    gravity: ArrayLike = 9.81,
    quadratic_drag: ArrayLike = 0,
    linear_drag: ArrayLike = 0,
    wind: ArrayLike = 0,
    dt: ArrayLike | None = None,
    method: MethodOrLoop | None = None,
    hold_frames: ArrayLike | None = None,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Values:
    """Find the upward speed that rises to a given height.

    Parameters
    ----------
    apex : array_like
        Above the take-off, in m. With ``dt``, this is the height of the highest frame.
    gravity, quadratic_drag, linear_drag, wind, dt, method, hold_frames, max_steps
        As in `flight`. Gravity must be positive.

    Returns
    -------
    float or array
        In m/s. With drag, NaN if it would be over 1e50. With a Loop, it is the least speed in the
        Loop's arithmetic that reaches at least ``apex``, or NaN if none does.

    Examples
    --------
    >>> pk.jump_speed(45.5625, gravity=800)
    270.0

    The same jump needs more speed in a frame loop, and more still at a lower frame rate:

    >>> pk.jump_speed(45.5625, gravity=800, dt=[1 / 120, 1 / 30]).round(1)
    array([273.4, 283.4])
    """
    given = locals()
    loop, air = loop_arguments(given), air_arguments(given, pull=POSITIVE_GRAVITY)
    if not loop:
        return _solve(_JUMP_SPEED, air, apex=_JUMP_APEX(apex))["speed"]
    return for_method(_FRAME_JUMP_SPEED, loop)(air | loop | {"apex": _JUMP_APEX(apex)})["speed"]
