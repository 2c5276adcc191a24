"""One jump over a pit, as in a platform game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pykine._boundary import carried
from pykine._boundary.kernel import Kernel
from pykine._boundary.options import DEFAULT_MAX_STEPS
from pykine._boundary.parameter import Parameter
from pykine._boundary.physical import DEFAULT_RTOL, SPEED
from pykine.hurdles._arguments import BODY_WIDTH, JUMP_SPEED
from pykine.hurdles._window import Kernels, Window, find_window

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pykine._types import MethodOrLoop

_PIT = (
    JUMP_SPEED,
    SPEED,
    Parameter("span", "m", "non-negative"),
    Parameter("rise", "m"),
    Parameter("coyote", "s", "non-negative", tiny=True),
    BODY_WIDTH,
)
_GAP = Kernels(Kernel("pit_window", cost=2e-8), Kernel("pit_stepped_window", cost=3e-6))


def gap(
    speed: ArrayLike,
    jump_speed: ArrayLike,
    *,
    span: ArrayLike,
    rise: ArrayLike = 0,
    coyote: ArrayLike = 0,
    body_width: ArrayLike = 0.5,
    gravity: ArrayLike = 9.81,
    quadratic_drag: ArrayLike = 0,
    linear_drag: ArrayLike = 0,
    wind: ArrayLike = 0,
    dt: ArrayLike | None = None,
    method: MethodOrLoop | None = None,
    hold_frames: ArrayLike | None = None,
    rtol: float = DEFAULT_RTOL,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Window:
    """Find the take-off distances from which a jump crosses a pit.

    The jump succeeds if it first comes down through the far platform's height with its front at or
    past the far edge, having hit neither the far wall nor the near platform. With ``dt``, the path
    is the straight lines between frames.

    Parameters
    ----------
    speed, jump_speed : array_like
        The horizontal and the upward speed at take-off, in m/s.
    span : array_like
        The pit's width, in m.
    rise : array_like
        How much higher the far platform is, in m. It is negative if that is lower.
    coyote : array_like
        For how long the runner can still jump after its box has left the near platform, in s.
        Games call this "coyote time". The runner does not fall during it.
    body_width : array_like
        The width of the runner's box, in m.
    gravity, quadratic_drag, linear_drag, wind, dt, method, hold_frames, rtol, max_steps
        As in `pykine.flight`. Gravity must be positive. The take-off is frame 0 of a Loop.

    Returns
    -------
    Window
        Its distances run from the runner's centre to the near edge, and are negative past it.

    Examples
    --------
    >>> w = pk.hurdles.gap(8, 5, span=6, coyote=0.1, dt=1 / 60)
    >>> round(w.near, 2), round(w.far, 2), w.frames
    (-1.05, 2.27, 24)
    """
    before = carried.log.counts
    return find_window(_GAP, _PIT, locals())._with_units(before)
