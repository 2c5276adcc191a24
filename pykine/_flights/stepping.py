"""The pieces of a frame loop: one step, a tuned jump, and a bouncing ball."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from pykine._boundary.kernel import Kernel
from pykine._boundary.parameter import Parameter
from pykine._boundary.physical import AIR_NAMES, DT, SIGNED_GRAVITY, air_arguments
from pykine._methods import method_code

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pykine._types import MethodName, Values

# A loop feeds `step` its own results, so any finite state must be allowed back in.
_X, _Y, _VX, _VY = (
    Parameter(name, unit, tiny=True, most=sys.float_info.max)
    for name, unit in (("x", "m"), ("y", "m"), ("vx", "m/s"), ("vy", "m/s"))
)
_STEP = Kernel("step", f"x y vx vy {AIR_NAMES} dt", cost=1e-8)


def step(
    x: ArrayLike,
    y: ArrayLike,
    vx: ArrayLike,
    vy: ArrayLike,
    dt: ArrayLike,
    *,
    method: MethodName | None = None,
    gravity: ArrayLike = 9.81,
    quadratic_drag: ArrayLike = 0,
    linear_drag: ArrayLike = 0,
    wind: ArrayLike = 0,
) -> tuple[Values, Values, Values, Values]:
    """Take one frame of a game loop. There is no ground.

    Parameters
    ----------
    x, y : array_like
        Position, in m.
    vx, vy : array_like
        Velocity, in m/s.
    dt : array_like
        The frame's length, in s.
    method : str, optional
        A name from `METHODS`. The default is ``"semi_implicit_euler"``.
    gravity, quadratic_drag, linear_drag, wind : array_like
        As in `flight`. On a screen whose y points down, pass a negative gravity.

    Returns
    -------
    x, y, vx, vy
        The next state.

    Examples
    --------
    >>> pk.step(0, 10, 2, 0, dt=0.5, gravity=8)
    (1.0, 8.0, 2.0, -4.0)
    """
    air = air_arguments(gravity, quadratic_drag, linear_drag, wind, pull=SIGNED_GRAVITY)
    return _STEP(_X(x), _Y(y), _VX(vx), _VY(vy), *air, DT(dt), options=(method_code(method),))
