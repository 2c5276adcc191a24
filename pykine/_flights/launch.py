"""A launch: its velocity, and the checked arguments that the flight functions share."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pykine._boundary.kernel import DIVERGED, Kernel, Named, Report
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
    ANGLE,
    DEFAULT_RTOL,
    DT,
    HEIGHT,
    SPEED,
    tolerance,
    velocity_arguments,
)
from pykine._methods import COMPONENTS as COMPONENTS
from pykine._methods import method_arguments
from pykine._version1 import Request  # noqa: F401 - stored results look for it here

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pykine._types import Values

# In the order of kine_launch_form and kine_landing.
RADIANS, DEGREES = 0.0, 1.0
LANDINGS = ("refine", "interpolate", "frame", "lookahead")

#: Of the fields of a point on a path.
STATE_UNITS = {"t": "s", "x": "m", "y": "m", "vx": "m/s", "vy": "m/s"}

NEEDS_DT = "without dt: pass dt= for a frame loop, or leave this out for the true answer"
TRUE_PATH_REPORTS = {
    DIVERGED: Report(
        SimulationWarning,
        "could not be solved, giving NaN. The numbers may be too large or too small for floating "
        "point: use units in which they are nearer 1, and leave out a drag or wind that is "
        "negligible. With lift or scale_height, the solver may have needed too many steps, as in a "
        "very long glide or fall.",
    )
}

_LAUNCH_VELOCITY = Kernel("launch_velocity", cost=2e-8)


def launch_arguments(speed: Any, angle: Any, velocity: Any, height: Any, degrees: Any) -> Named:
    """Check a launch, given in either way. With components, they stand for speed and angle."""
    form = DEGREES if flag("degrees", degrees) else RADIANS
    if velocity is None and speed is not None and angle is not None:
        speed, angle = SPEED(speed), ANGLE(angle, degrees)
    elif velocity is not None and speed is None and angle is None:
        (speed, angle), form = velocity_arguments(velocity), COMPONENTS
    else:
        raise TypeError("Give either both speed and angle, or velocity=(vx, vy) in their place.")
    return {"speed": speed, "angle": angle, "height": HEIGHT(height), "form": form}


def refuse_unused_degrees(velocity: Any, degrees: bool) -> None:
    """For the calls that return no angle."""
    if velocity is not None and degrees:
        refuse_unused("with velocity=, as there is no angle: leave it out", degrees=True)


def loop_arguments(given: Mapping[str, Any]) -> Named:
    """Check the options of a frame loop. Without ``dt`` there are none, and they are refused.

    ``given`` is the call's ``locals()``. Call this before `air_arguments`.
    """
    dt, max_steps = given["dt"], given["max_steps"]
    if dt is not None:
        return method_arguments(given) | {"dt": DT(dt), "max_steps": step_limit(max_steps)}
    for name in ("method", "landing", "hold_frames"):
        if given.get(name) is not None:
            refuse_unused(NEEDS_DT, **{name: given[name]})
    if max_steps is not DEFAULT_MAX_STEPS:
        refuse_unused(NEEDS_DT, max_steps=unless_default(max_steps, DEFAULT_MAX_STEPS))
    return {}


def solver_arguments(given: Mapping[str, Any]) -> Named:
    """Check the options of a true flight or of a frame loop, and refuse those of the other."""
    options, landing = loop_arguments(given), given.get("landing")
    if not options:
        return {"rtol": tolerance(given["rtol"])}
    reason = "with dt, which alone sets a frame loop's error: leave one of them out"
    refuse_unused(reason, rtol=unless_default(given["rtol"], DEFAULT_RTOL))
    if landing is None:
        landing = "frame" if "loop" in options else "refine"
    options["landing"] = choose("landing", landing, LANDINGS)
    if "loop" in options and landing in ("refine", "lookahead"):
        raise ValueError(
            f"landing={landing!r} takes part of a frame, which a Loop cannot do. Use 'frame', "
            "the default, or 'interpolate'."
        )
    return options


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
    form = DEGREES if degrees else RADIANS
    v = _LAUNCH_VELOCITY({"speed": SPEED(speed), "angle": ANGLE(angle, degrees), "form": form})
    return v["vx"], v["vy"]
