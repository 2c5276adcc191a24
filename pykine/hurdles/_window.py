"""One jump over one hurdle: where it may start, and how hard it must be."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pykine._boundary import carried
from pykine._boundary.containers import plain
from pykine._boundary.kernel import Kernel, Named
from pykine._boundary.options import DEFAULT_MAX_STEPS, refuse_unused
from pykine._boundary.parameter import Parameter
from pykine._boundary.physical import (
    AIR,
    DEFAULT_RTOL,
    POSITIVE_GRAVITY,
    SPEED,
    air_arguments,
    is_vacuum,
)
from pykine._boundary.unit_names import FieldUnits
from pykine._flights.launch import NEEDS_DT, solver_arguments
from pykine._flights.trajectory import Trajectory, trajectory
from pykine._methods import for_method, method_code
from pykine._result import Result
from pykine.hurdles._arguments import (
    BODY_WIDTH,
    HURDLE_HEIGHT,
    JUMP_SPEED,
    THICKNESS,
    TUNNELS,
    collision_code,
    tunnelling,
)
from pykine.hurdles._sweep import own, sweeps

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from pykine._types import MethodName, MethodOrLoop, Values
    from pykine.hurdles._arguments import CollisionName

_MARGIN = Parameter("margin", "m", "non-negative", tiny=True)
_WIDTH = Parameter("width", "m", "non-negative", tiny=True)
_APPROACH = SPEED, HURDLE_HEIGHT, THICKNESS, BODY_WIDTH, _MARGIN
_REPORTS = {TUNNELS: tunnelling(", which gives NaN")}


class Kernels(NamedTuple):
    true: Kernel
    stepped: Kernel


_WINDOW = Kernels(
    Kernel("hurdle_window", cost=5e-9),
    Kernel("hurdle_stepped_window", cost=1e-6, reports=_REPORTS),
)
_MIN_JUMP = Kernels(
    Kernel("hurdle_min_jump", cost=3e-8),
    Kernel("hurdle_stepped_min_jump", cost=2e-5, reports=_REPORTS),
)
_SOLVED_OVER_CLOSED_FORM = 500  # in cost


@dataclass(frozen=True, repr=False, eq=False)
class Window(Result):
    """The take-off distances that clear a hurdle, from the runner's centre to the hurdle's.

    For `gap` they run to the pit's near edge. If no take-off clears, ``near``, ``far`` and ``best``
    are NaN, and the rest is 0.

    Attributes
    ----------
    near, far, best
        The latest take-off, the earliest, and the middle of the two, in m.
    width
        ``far - near``, in m.
    duration
        How long the runner is inside the window, in s.
    frames
        With ``dt``, the least number of frames that start inside the window, wherever the runner
        started.

    Examples
    --------
    >>> pk.hurdles.window(8.5, 5, dt=1 / 60).frames
    17
    """

    near: Values
    far: Values
    best: Values
    width: Values
    duration: Values
    frames: Values = None
    _inputs: dict[str, Any] = field(default_factory=dict, repr=False, compare=False, kw_only=True)
    _method: MethodOrLoop | None = field(default=None, repr=False, compare=False, kw_only=True)

    _si_units = FieldUnits(near="m", far="m", best="m", width="m", duration="s")

    def plot(self, ax: Axes | None = None, *, unit: str = "m") -> Axes:
        """Draw one window with its first and last jumps, a 1-D batch as a band, or 2-D as a map.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
        unit : str
            The unit of length, as in `pykine.Trajectory.plot`.

        Examples
        --------
        >>> ax = pk.hurdles.window(8.5, 5).plot()
        >>> ax = pk.hurdles.window(np.linspace(4, 10), np.linspace(4, 7)[:, None]).plot()
        """
        from pykine.hurdles._plot_windows import plot_pit, plot_window, plot_windows

        scale, window = self._scale(unit), self._computed()
        if axes := sweeps(window.width, self._inputs, scale):
            return plot_windows(window, axes, ax, scale)
        given = {name: float(plain(value)) for name, value in self._inputs.items()}
        arc = None if np.isnan(plain(window.width)) else self._arc(given)
        return (plot_pit if "span" in given else plot_window)(window, given, arc, ax, scale)

    def _arc(self, given: dict[str, float]) -> Trajectory:
        """Follow one window's jump from its take-off. A pit's is measured from the far platform."""
        options: Named = {name: given[name] for name in AIR if name in given}
        if is_vacuum(options):
            del options["wind"]  # `window` has already said that it does nothing
        if "dt" in given:
            options |= {"dt": given["dt"], "method": self._method, "landing": "frame"}
            options["hold_frames"] = given.get("hold_frames")
        options["velocity"] = given["speed"], given["jump_speed"]
        if "span" not in given:
            return trajectory(**options)
        if "dt" in given:
            options["landing"] = "interpolate"
        arc = trajectory(height=-given["rise"], **options)
        if np.isfinite(arc.y[0]):
            return arc
        arc = trajectory(**options)  # it never gets as high
        return replace(arc, y=arc.y - given["rise"])


def window(
    speed: ArrayLike,
    jump_speed: ArrayLike,
    *,
    hurdle_height: ArrayLike = 1.067,
    thickness: ArrayLike = 0.2,
    body_width: ArrayLike = 0.5,
    margin: ArrayLike = 0,
    gravity: ArrayLike = 9.81,
    quadratic_drag: ArrayLike = 0,
    linear_drag: ArrayLike = 0,
    wind: ArrayLike = 0,
    dt: ArrayLike | None = None,
    method: MethodOrLoop | None = None,
    hold_frames: ArrayLike | None = None,
    collision: CollisionName | None = None,
    rtol: float = DEFAULT_RTOL,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Window:
    """Find the take-off distances from which a jump clears a hurdle.

    Here the runner does not speed up in the air. In `race` it does.

    Parameters
    ----------
    speed, jump_speed : array_like
        The horizontal and the upward speed at take-off, in m/s.
    hurdle_height, thickness : array_like
        The hurdle's size, in m.
    body_width : array_like
        The width of the runner's box, in m.
    margin : array_like
        The height to leave between the feet and the hurdle, in m.
    gravity, quadratic_drag, linear_drag, wind : array_like
        As in `pykine.flight`. Gravity must be positive.
    dt : array_like, optional
        A frame's length, in s, to get a frame loop's window in place of the true one.
    method, hold_frames
        With `dt`, as in `pykine.flight`. A Loop runs from the take-off, which is its frame 0.
    collision : {"swept", "frame"}, optional
        With `dt`, whether the straight path between frames is tested (the default), or only the
        frames. With ``"frame"``, a step that is long enough to pass through the hurdle gives NaN
        and a warning.
    rtol : float
        Without `dt`, the relative error allowed in a path with drag.
    max_steps : int
        With `dt`, the most frames that a jump may take.

    Returns
    -------
    Window

    Examples
    --------
    >>> w = pk.hurdles.window(10, 4.88397, gravity=9.8)
    >>> round(w.near, 3), round(w.far, 3)
    (3.584, 6.383)
    >>> pk.hurdles.window(8.5, [4, 5, 6]).width.round(2)
    array([0.  , 2.79, 6.03])
    """
    before = carried.log.counts
    return find_window(_WINDOW, (JUMP_SPEED, *_APPROACH), locals())._with_units(before)


def min_jump_speed(
    speed: ArrayLike,
    *,
    width: ArrayLike = 0,
    hurdle_height: ArrayLike = 1.067,
    thickness: ArrayLike = 0.2,
    body_width: ArrayLike = 0.5,
    margin: ArrayLike = 0,
    gravity: ArrayLike = 9.81,
    quadratic_drag: ArrayLike = 0,
    linear_drag: ArrayLike = 0,
    wind: ArrayLike = 0,
    dt: ArrayLike | None = None,
    method: MethodName | None = None,
    collision: CollisionName | None = None,
    rtol: float = DEFAULT_RTOL,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Values:
    """Find the least upward speed that leaves a take-off window of a given width.

    Parameters
    ----------
    speed : array_like
        The horizontal speed, in m/s.
    width : array_like
        The width that the window must have, in m. At 0, one take-off point just clears.
    hurdle_height, thickness, body_width, margin, dt, collision, rtol, max_steps
        As in `window`.
    gravity, quadratic_drag, linear_drag, wind, method
        As in `pykine.flight`. Gravity must be positive, and the method one of `pykine.METHODS`.

    Returns
    -------
    float or array
        The jump speed in m/s, for which `window` gives at least that width. NaN if no jump does.

    Examples
    --------
    >>> pk.hurdles.min_jump_speed(8.5, width=[0, 1, 2]).round(3)
    array([4.593, 4.679, 4.833])
    """
    outputs, _ = _solve(_MIN_JUMP, (_WIDTH, *_APPROACH), locals())
    return outputs["jump_speed"]


def find_window(kernels: Kernels, checks: Sequence[Parameter], given: Named) -> Window:
    outputs, inputs = _solve(kernels, checks, given)
    return Window(**outputs, _inputs=own(inputs, outputs["width"]), _method=given["method"])


def _solve(kernels: Kernels, checks: Sequence[Parameter], given: Named) -> tuple[Named, Named]:
    """Check a call's ``locals()`` and run it. Return its outputs, and the numbers that went in."""
    numbers = {check.name: check(given[check.name]) for check in checks}
    if given["dt"] is not None and "hold_frames" not in given:
        method_code(given["method"])  # which refuses a Loop
    options, collision = solver_arguments(given), given.get("collision")
    numbers |= air_arguments(given, pull=POSITIVE_GRAVITY)
    if given["dt"] is None:
        refuse_unused(NEEDS_DT, collision=collision)
        cost = None if is_vacuum(numbers) else _SOLVED_OVER_CLOSED_FORM * kernels.true.cost
        return kernels.true(numbers | options, cost=cost), numbers
    options["collision"], numbers["dt"] = collision_code(collision), options["dt"]
    if given.get("hold_frames") is not None:
        numbers["hold_frames"] = options["hold_frames"]
    return for_method(kernels.stepped, options)(numbers | options), numbers
