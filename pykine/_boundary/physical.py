"""The physical arguments that several features take."""

from __future__ import annotations

from collections.abc import Mapping, Set
from typing import Any

from pykine._boundary.containers import is_kind
from pykine._boundary.messages import brief, warn
from pykine._boundary.parameter import Angle, Parameter, Tilt, any_nonzero

SPEED = Parameter("speed", "m/s", "non-negative")
ANGLE = Angle("angle")
HEIGHT = Parameter("height", "m")
X, Y = Parameter("x", "m"), Parameter("y", "m")
TIME = Parameter("t", "s", "non-negative", tiny=True)
DT = Parameter("dt", "s", "positive")
GRAVITY = Parameter("gravity", "m/s^2", "non-negative")
POSITIVE_GRAVITY = Parameter("gravity", "m/s^2", "positive")
SIGNED_GRAVITY = Parameter("gravity", "m/s^2")
_VELOCITY = Parameter("velocity", "m/s")
_GROUND_ANGLE = {False: Tilt("ground_angle", "rad"), True: Tilt("ground_angle", "deg")}
_VELOCITY_X = Parameter("velocity[0]", "m/s", tiny=True)
_VELOCITY_Y = Parameter("velocity[1]", "m/s", tiny=True)
_RTOL = Parameter("rtol", "", "positive")

#: The air: one Parameter for each of KINE_AIR_FIELDS in csrc/kine/model.h.
AIR = {
    "gravity": GRAVITY,
    "quadratic_drag": Parameter("quadratic_drag", "1/m", "non-negative", tiny=True),
    "linear_drag": Parameter("linear_drag", "1/s", "non-negative", tiny=True),
    "wind": Parameter("wind", "m/s", tiny=True),
    "lift": Parameter("lift", "1/m", tiny=True),
    "scale_height": Parameter("scale_height", "m", "positive"),
}
#: The default of each field that a request leaves out unless it is used. The engine takes 0.
_UNUSED = {"lift": 0, "scale_height": None}
#: The fields without which the air is a vacuum.
_FORCES = ("quadratic_drag", "linear_drag", "lift")
DEFAULT_RTOL = 1e-9
_RTOL_RANGE = (1e-13, 1e-2)


def air_arguments(given: Mapping[str, Any], *, pull: Parameter = GRAVITY) -> dict[str, Any]:
    """Check those fields of the air that a call takes: ``given`` is its ``locals()``.

    ``pull`` says which gravities are allowed.
    """
    air = {
        name: (pull if check is GRAVITY else check)(given[name])
        for name, check in AIR.items()
        if name in given and given[name] is not _UNUSED.get(name, ...)
    }
    if any_nonzero(air.get("wind", 0.0)) and is_vacuum(air):
        warn(
            "wind does nothing without drag, because it acts through drag alone. Pass "
            "quadratic_drag= (see pykine.BALLS and pykine.drag_factor) or linear_drag=."
        )
    if "scale_height" in air and is_vacuum(air | {"linear_drag": 0.0}):
        warn(
            "scale_height does nothing without quadratic_drag or lift, because linear drag does "
            "not depend on the air's density. Pass one of them, or leave it out."
        )
    return air


def is_vacuum(air: Mapping[str, Any]) -> bool:
    """Tell whether it is plain, without computing a lazy array, that gravity acts alone."""
    for name in _FORCES:  # a loop, since every scalar call comes this way
        value = air.get(name, 0.0)
        if value != 0 if type(value) is float else any_nonzero(value) is not False:
            return False
    return True


def ground_arguments(ground_angle: Any, degrees: bool) -> dict[str, Any]:
    """Check ``ground_angle``, and leave it in the call's unit. None is level ground."""
    if ground_angle is None:
        return {}
    return {"ground_angle": _GROUND_ANGLE[bool(degrees)](ground_angle)}


def velocity_arguments(velocity: Any) -> tuple[Any, Any]:
    """Check a ``velocity=(vx, vy)`` pair."""
    try:
        # Unpacking these would give their labels or letters, and not their numbers.
        if type(velocity) is not tuple and (
            isinstance(velocity, str | bytes | Set | Mapping)
            or is_kind(velocity, "pandas", "DataFrame")
            or is_kind(velocity, "dask.dataframe", "DataFrame")
        ):
            raise TypeError
        vx, vy = velocity
    except (TypeError, ValueError):
        raise TypeError(
            f"velocity must be a pair (vx, vy) of numbers or arrays, not {brief(velocity)}."
        ) from None
    if hasattr(velocity, "shape"):  # an array may have a unit that its items do not
        vx, vy = _VELOCITY.without_units(velocity)
    return _VELOCITY_X(vx), _VELOCITY_Y(vy)


def tolerance(rtol: Any) -> float:
    """Check ``rtol``, which is one number for the whole call."""
    value = DEFAULT_RTOL if rtol is DEFAULT_RTOL else _RTOL.scalar(rtol)
    if not _RTOL_RANGE[0] <= value <= _RTOL_RANGE[1]:
        raise ValueError(f"rtol must be from {_RTOL_RANGE[0]} to {_RTOL_RANGE[1]}, not {value:g}.")
    return value
