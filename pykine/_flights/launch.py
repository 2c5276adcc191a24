"""A launch: its velocity, and the checked arguments that the flight functions share."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from pykine._boundary.containers import flatten_together
from pykine._boundary.kernel import DIVERGED, Kernel, Report
from pykine._boundary.messages import SimulationWarning
from pykine._boundary.options import (
    DEFAULT_MAX_STEPS,
    choose,
    flag,
    refuse_unused,
    step_limit,
    unless_default,
)
from pykine._boundary.physical import (
    AIR_NAMES,
    ANGLE,
    DEFAULT_RTOL,
    DT,
    HEIGHT,
    SPEED,
    tolerance,
    velocity_arguments,
)
from pykine._methods import method_code

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pykine._types import Values

# In the order of kine_launch_form and kine_landing.
RADIANS, DEGREES, COMPONENTS = 0.0, 1.0, 2.0
LANDINGS = ("refine", "interpolate", "frame", "lookahead")

LAUNCH_NAMES = f"speed angle height {AIR_NAMES}"
NEEDS_DT = "without dt: pass dt= for a frame loop, or leave this out for the true answer"
TRUE_PATH_REPORTS = {
    DIVERGED: Report(
        SimulationWarning,
        "went beyond what floating point can follow, giving NaN. Use units in which the numbers "
        "are nearer 1, and leave out a drag or wind that is negligible.",
    )
}

_LAUNCH_VELOCITY = Kernel("launch_velocity", "speed angle", cost=2e-8)


class Request(NamedTuple):
    """Everything that decides a flight, checked and as the engine takes it."""

    values: tuple[Any, ...]  # those of LAUNCH_NAMES, then dt for a frame loop
    form: float
    options: tuple[float, ...]  # (rtol,), or for a frame loop (method, landing, max_steps)

    @property
    def is_frame_loop(self) -> bool:
        return len(self.values) == 8

    def copy(self) -> Request:
        """Return a request that later changes to the caller's arrays cannot reach."""
        values = tuple(v if type(v) is float else v.copy() for v in self.values)
        return Request(values, self.form, self.options)

    def flatten(self) -> Request:
        """Return the same flights in one row, without labels or masks, as plots take them."""
        return Request(tuple(flatten_together(*self.values)), self.form, self.options)


def launch_arguments(
    speed: Any, angle: Any, velocity: Any, height: Any, degrees: Any
) -> tuple[tuple[Any, Any, Any], float]:
    """Check a launch, given in either way. Return its three numbers, and their form."""
    degrees = flag("degrees", degrees)
    if velocity is None and speed is not None and angle is not None:
        return (SPEED(speed), ANGLE(angle, degrees), HEIGHT(height)), float(degrees)
    if velocity is not None and speed is None and angle is None:
        return (*velocity_arguments(velocity), HEIGHT(height)), COMPONENTS
    raise TypeError("Give either both speed and angle, or velocity=(vx, vy) in their place.")


def refuse_idle_degrees(velocity: Any, degrees: bool) -> None:
    """For the calls that return no angle."""
    if velocity is not None and degrees:
        refuse_unused("with velocity=, as there is no angle: leave it out", degrees=True)


def make_request(
    launch: tuple[tuple[Any, ...], float],
    air: tuple[Any, ...],
    dt: Any,
    method: Any,
    landing: Any,
    rtol: Any,
    max_steps: Any,
) -> Request:
    """Check the options of a true flight or of a frame loop, and refuse those of the other."""
    values, form = launch
    if dt is None:
        if method is not None or landing is not None or max_steps is not DEFAULT_MAX_STEPS:
            steps = unless_default(max_steps, DEFAULT_MAX_STEPS)
            refuse_unused(NEEDS_DT, method=method, landing=landing, max_steps=steps)
        return Request(values + air, form, (tolerance(rtol),))
    reason = "with dt, which alone sets a frame loop's error: leave one of them out"
    refuse_unused(reason, rtol=unless_default(rtol, DEFAULT_RTOL))
    rule = choose("landing", LANDINGS[0] if landing is None else landing, LANDINGS)
    return Request(
        (*values, *air, DT(dt)), form, (method_code(method), rule, step_limit(max_steps))
    )


def launch_velocity(
    speed: ArrayLike, angle: ArrayLike, *, degrees: bool = False
) -> tuple[Values, Values]:
    """Split a speed and an angle into components.

    Parameters
    ----------
    speed : array_like
        In m/s.
    angle : array_like
        Above the horizontal, in radians.
    degrees : bool
        Take the angle in degrees. Multiples of 90 are then exact.

    Returns
    -------
    vx, vy
        In m/s. A frame loop starts from exactly these.

    Examples
    --------
    >>> pk.launch_velocity(20, 90, degrees=True)
    (0.0, 20.0)
    """
    degrees = flag("degrees", degrees)
    return _LAUNCH_VELOCITY(SPEED(speed), ANGLE(angle, degrees), options=(float(degrees),))
