"""The physical arguments that several features take."""

from __future__ import annotations

from collections.abc import Mapping, Set
from typing import Any

from pykine._boundary.containers import is_kind
from pykine._boundary.messages import brief, warn
from pykine._boundary.parameter import Angle, Parameter, any_nonzero

SPEED = Parameter("speed", "m/s", "non-negative")
ANGLE = Angle("angle")
HEIGHT = Parameter("height", "m")
DT = Parameter("dt", "s", "positive")
GRAVITY = Parameter("gravity", "m/s^2", "non-negative")
POSITIVE_GRAVITY = Parameter("gravity", "m/s^2", "positive")
SIGNED_GRAVITY = Parameter("gravity", "m/s^2")
QUADRATIC_DRAG = Parameter("quadratic_drag", "1/m", "non-negative", tiny=True)
LINEAR_DRAG = Parameter("linear_drag", "1/s", "non-negative", tiny=True)
WIND = Parameter("wind", "m/s", tiny=True)
_VELOCITY_X = Parameter("velocity[0]", "m/s", tiny=True)
_VELOCITY_Y = Parameter("velocity[1]", "m/s", tiny=True)
_RTOL = Parameter("rtol", "", "positive")

AIR_NAMES = "gravity quadratic_drag linear_drag wind"
DEFAULT_RTOL = 1e-9
_RTOL_RANGE = (1e-13, 1e-2)


def air_arguments(
    gravity: Any, quadratic_drag: Any, linear_drag: Any, wind: Any, *, pull: Parameter = GRAVITY
) -> tuple[Any, Any, Any, Any]:
    """Check the four arguments of the force law. ``pull`` says which gravities are allowed."""
    air = pull(gravity), QUADRATIC_DRAG(quadratic_drag), LINEAR_DRAG(linear_drag), WIND(wind)
    if any_nonzero(air[3]) and _is_absent(air[1]) and _is_absent(air[2]):
        warn(
            "wind does nothing without drag, because it acts through drag alone. Pass "
            "quadratic_drag= (see pykine.BALLS and pykine.drag_factor) or linear_drag=."
        )
    return air


def _is_absent(drag: Any) -> bool:
    return drag == 0 if type(drag) is float else any_nonzero(drag) is False


def search_cost(air: tuple[Any, ...]) -> float | None:
    """Return the seconds that a closed form takes if there is plainly no drag, else None."""
    return 5e-8 if all(type(drag) is float and drag == 0 for drag in air[1:3]) else None


def velocity_arguments(velocity: Any) -> tuple[Any, Any]:
    """Check a ``velocity=(vx, vy)`` pair."""
    try:
        # Unpacking these would give their labels or letters, and not their numbers.
        if isinstance(velocity, str | bytes | Set | Mapping) or is_kind(
            velocity, "pandas", "DataFrame"
        ):
            raise TypeError
        vx, vy = velocity
    except (TypeError, ValueError):
        raise TypeError(
            f"velocity must be a pair (vx, vy) of numbers or arrays, not {brief(velocity)}."
        ) from None
    return _VELOCITY_X(vx), _VELOCITY_Y(vy)


def tolerance(rtol: Any) -> float:
    """Check ``rtol``, which is one number for the whole call."""
    value = DEFAULT_RTOL if rtol is DEFAULT_RTOL else _RTOL.scalar(rtol)
    if not _RTOL_RANGE[0] <= value <= _RTOL_RANGE[1]:
        raise ValueError(f"rtol must be from {_RTOL_RANGE[0]} to {_RTOL_RANGE[1]}, not {value:g}.")
    return value
