"""One frame of a frame loop."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from pykine._boundary.kernel import Kernel
from pykine._boundary.parameter import Parameter
from pykine._boundary.physical import DT, SIGNED_GRAVITY, air_arguments
from pykine._flights.bounce import Bounce, bounce  # noqa: F401 - old pickles look here
from pykine._flights.inverse import jump_speed  # noqa: F401 - likewise
from pykine._methods import for_method, method_arguments

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pykine._types import MethodOrLoop, Values

# A loop feeds `step` its own results, so any finite state must be allowed back in.
_X, _Y, _VX, _VY = (
    Parameter(name, unit, tiny=True, most=sys.float_info.max)
    for name, unit in (("x", "m"), ("y", "m"), ("vx", "m/s"), ("vy", "m/s"))
)
_STEP = Kernel("step", cost=1e-8)


def step(
    x: ArrayLike,
    y: ArrayLike,
    vx: ArrayLike,
    vy: ArrayLike,
    dt: ArrayLike,
    *,
    method: MethodOrLoop | None = None,
    frame: ArrayLike | None = None,
    hold_frames: ArrayLike | None = None,
    gravity: ArrayLike = 9.81,
    quadratic_drag: ArrayLike = 0,
    linear_drag: ArrayLike = 0,
    wind: ArrayLike = 0,
    lift: ArrayLike = 0,
    scale_height: ArrayLike | None = None,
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
    method : str or Loop, optional
        As in `flight`. The default is ``"semi_implicit_euler"``.
    frame : array_like, optional
        With a Loop: this frame's number, from 0. One that tests ``frame`` or ``held`` needs it.
    hold_frames : array_like, optional
        As in `flight`.
    gravity, quadratic_drag, linear_drag, wind, lift, scale_height : array_like
        As in `flight`. On a screen whose y points down, pass a negative gravity, and give lift
        the other sign.

    Returns
    -------
    x, y, vx, vy
        The next state.

    Examples
    --------
    >>> pk.step(0, 10, 2, 0, dt=0.5, gravity=8)
    (1.0, 8.0, 2.0, -4.0)
    """
    given = locals()
    request = method_arguments(given) | air_arguments(given, pull=SIGNED_GRAVITY)
    request |= {"x": _X(x), "y": _Y(y), "vx": _VX(vx), "vy": _VY(vy), "dt": DT(dt)}
    after = for_method(_STEP, request)(request)
    return after["x"], after["y"], after["vx"], after["vy"]
