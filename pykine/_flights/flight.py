"""A flight's summary: how long, how far and how high."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np

from pykine._boundary import carried
from pykine._boundary.containers import flatten_together, plain_together
from pykine._boundary.kernel import Kernel, Named
from pykine._boundary.options import DEFAULT_MAX_STEPS, choose
from pykine._boundary.physical import AIR, DEFAULT_RTOL, air_arguments, ground_arguments, is_vacuum
from pykine._boundary.unit_names import FieldUnits
from pykine._flights.launch import (
    COMPONENTS,
    RADIANS,
    TRUE_PATH_REPORTS,
    launch_arguments,
    solver_arguments,
)
from pykine._methods import for_method
from pykine._plot.sampling import MOST_CURVES
from pykine._result import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from pykine._types import LandingName, MethodOrLoop, Values

TRUE_FLIGHT = Kernel("flight", cost=1.5e-7, grain=512, reports=TRUE_PATH_REPORTS)
FRAME_FLIGHT = Kernel("frame_flight", cost=6e-7, grain=128)
_VACUUM_COST = 1e-8
_TYPICAL_DT = 1 / 240  # at which FRAME_FLIGHT's cost holds
_ARGUMENT_UNITS = {
    **dict.fromkeys(("speed", "vx", "vy"), "m/s"),
    **{name: parameter.unit for name, parameter in AIR.items()},
    "height": "m",
    "dt": "s",
}


@dataclass(frozen=True, repr=False, eq=False)
class Flight(Result):
    """What `flight` returns. Each field has the arguments' broadcast shape.

    Attributes
    ----------
    time
        From launch to landing, in s.
    range
        The x at landing, in m. It is negative behind the launch.
    apex, apex_time
        The greatest y, in m, and when it is reached, in s. In a frame loop, the highest frame.
    impact_speed, impact_angle
        The velocity at landing: its size in m/s, and ``atan2(vy, vx)``.
    frames
        The steps that a frame loop took, or -1 if it did not land. None without ``dt``.

    Examples
    --------
    >>> pk.flight(20, 30, degrees=True, gravity=10)
    Flight(
        time=2,
        range=34.641,
        apex=5,
        apex_time=1,
        impact_speed=20,
        impact_angle=-30,
    )
    """

    time: Values
    range: Values
    apex: Values
    apex_time: Values
    impact_speed: Values
    impact_angle: Values
    frames: Values = None

    _si_units = FieldUnits(
        time="s", range="m", apex="m", apex_time="s", impact_speed="m/s", impact_angle="rad"
    )
    #: Its own copy of the arguments, if the flights are few enough to draw and label their paths.
    _request: ClassVar[Named | None] = None

    def plot(
        self,
        ax: Axes | None = None,
        *,
        kind: Literal["path", "histogram"] | None = None,
        unit: str = "m",
        marks: bool = True,
        **line: Any,
    ) -> Axes:
        """Draw the paths of up to 50 flights, or a histogram of the ranges of more.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
        kind : {"path", "histogram"}, optional
            By default it depends on the number of flights. The histogram shows the mean and the
            standard deviation.
        unit : str
            The unit of length, as in `pykine.Trajectory.plot`.
        marks : bool
            Mark each path's apex and landing.
        **line
            Matplotlib properties, such as ``label`` and ``color``.

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> ax = pk.flight(20, [30, 45, 60], degrees=True).plot()
        """
        from pykine._flights.plot_ranges import plot_ranges
        from pykine._flights.trajectory import trace

        if kind is not None:
            choose("kind", kind, ("path", "histogram"))
        if kind == "histogram" or (kind is None and self._request is None):
            return plot_ranges(self.range, ax, self._scale(unit), line)
        if self._request is None:
            raise ValueError(
                f"A Flight keeps the paths of at most {MOST_CURVES} flights, and only if flight() "
                "made it. Call trajectory() with the same arguments, and plot that."
            )
        request = self._request | _flat_numbers(self._request)
        flights = Flight(*(field.ravel() for field in plain_together(*self._shown().values())))
        paths = trace(request, flights._keep(_request=request))._keep(_known=self._known)
        return paths.plot(ax, unit=unit, marks=marks, **line)

    def _arguments(self) -> dict[str, tuple[np.ndarray, str]]:
        """Return each argument's value in each flight, and its unit, for a legend."""
        if self._request is None:
            return {}
        columns = _flat_numbers(self._request)
        if self._request["form"] == COMPONENTS:
            columns = {"vx": columns.pop("speed"), "vy": columns.pop("angle"), **columns}
        if self._request["form"] == RADIANS:
            columns["angle"] = np.degrees(columns["angle"])
        if "ground_angle" in columns and not self._request["degrees"]:
            columns["ground_angle"] = np.degrees(columns["ground_angle"])
        return {name: (column, _ARGUMENT_UNITS.get(name, "")) for name, column in columns.items()}


def _flat_numbers(request: Named) -> Named:
    """Return the numbers of the flights in one row, without labels or masks, as plots take them."""
    numbers = for_method(FRAME_FLIGHT, request).numbers(request)
    return dict(zip(numbers, flatten_together(*numbers.values()), strict=True))


def fly(request: Named, degrees: bool = False) -> Flight:
    """Run a request: a launch, its air and its solver's arguments, all checked."""
    request["degrees"], cost = degrees, None
    if "dt" not in request:
        kernel, cost = TRUE_FLIGHT, _VACUUM_COST if is_vacuum(request) else None
    else:
        kernel, dt = for_method(FRAME_FLIGHT, request), request["dt"]
        if type(dt) is float and dt > 0:
            cost = TRUE_FLIGHT.cost + kernel.cost * _TYPICAL_DT / dt
    result = Flight(**kernel(request, cost=cost))
    if type(result.time) is float:
        result._keep(_request=request)
    elif result.time.size <= MOST_CURVES:
        arrays = {name: v for name, v in kernel.numbers(request).items() if type(v) is not float}
        result._keep(_request=request | {name: array.copy() for name, array in arrays.items()})
    return result


def flight(
    speed: ArrayLike | None = None,
    angle: ArrayLike | None = None,
    *,
    velocity: tuple[ArrayLike, ArrayLike] | None = None,
    height: ArrayLike = 0,
    gravity: ArrayLike = 9.81,
    quadratic_drag: ArrayLike = 0,
    linear_drag: ArrayLike = 0,
    wind: ArrayLike = 0,
    lift: ArrayLike = 0,
    scale_height: ArrayLike | None = None,
    ground_angle: ArrayLike | None = None,
    dt: ArrayLike | None = None,
    method: MethodOrLoop | None = None,
    landing: LandingName | None = None,
    hold_frames: ArrayLike | None = None,
    degrees: bool = False,
    rtol: float = DEFAULT_RTOL,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Flight:
    """Fly from (0, ``height``) until it first comes down through the ground.

    Without ``dt`` this is the true answer: what the physics says. With ``dt`` it is what a frame
    loop computes: a game that moves the body in equal steps of time, called frames.

    Parameters
    ----------
    speed, angle : array_like
        The launch, in m/s and in radians above the horizontal.
    velocity : (array_like, array_like), optional
        ``(vx, vy)`` in m/s, in place of speed and angle.
    height : array_like
        In m. If it is negative, the flight must first rise above the ground, as in a throw onto a
        roof. If it cannot, the result is NaN.
    gravity : array_like
        In m/s². It may be zero without drag; ``time`` is then ``inf`` if it never lands.
    quadratic_drag, linear_drag : array_like
        In 1/m and 1/s: the acceleration is ``-(linear_drag + quadratic_drag*|u|)*u`` for a
        velocity ``u`` through the air. See `drag_factor` and `BALLS`.
    wind : array_like
        In m/s, toward +x. It acts through drag and lift.
    lift : array_like
        In 1/m: it adds the acceleration ``lift*|u|*(-uy, ux)``. Positive is backspin on a throw
        toward +x. See `Ball.lift`.
    scale_height : array_like, optional
        In m: quadratic drag and lift are scaled by ``exp(-y/scale_height)``. None is uniform air.
    ground_angle : array_like, optional
        The ground is a line through the origin at this angle, which is less than a right angle in
        size. None is level. A flight that never meets the ground gives NaN.
    dt : array_like, optional
        The length of a frame, in s.
    method : str or Loop, optional
        With ``dt``: a name from `METHODS` or `loops.ENGINES`, or a game's own `loops.Loop`. The
        default is ``"semi_implicit_euler"``.
    landing : {"refine", "interpolate", "frame", "lookahead"}, optional
        With ``dt``: what to do with the step that meets the ground. ``"refine"``, the default,
        shortens it to end on the ground. ``"interpolate"`` cuts it along a straight line.
        ``"frame"`` takes all of it. ``"lookahead"`` replaces it by the formula for a vacuum.
        A Loop takes ``"frame"``, its default, or ``"interpolate"``.
    hold_frames : array_like, optional
        With a Loop that tests ``held``: for how many frames the button is held. With None, it is
        never released.
    degrees : bool
        Take and return angles in degrees.
    rtol : float
        Without ``dt``: the error allowed, relative to the flight's own size. 1e-13 to 1e-2.
    max_steps : int
        With ``dt``: a flight that needs more steps gives NaN and a `SimulationWarning`.

    Returns
    -------
    Flight

    Examples
    --------
    >>> baseball = pk.BALLS["baseball"].quadratic_drag
    >>> pk.flight(40, [30, 45], degrees=True, quadratic_drag=baseball).range.round(1)
    array([ 94.2, 100. ])

    A game at 30 frames a second lands short of the true 5.307 m:

    >>> round(pk.flight(9, 20, degrees=True, dt=1 / 30, landing="frame").range, 3)
    5.074
    """
    before = carried.log.counts
    given = locals()
    launch = launch_arguments(speed, angle, velocity, height, degrees)
    request = launch | solver_arguments(given) | air_arguments(given)
    if ground_angle is not None:
        request |= ground_arguments(ground_angle, degrees)
    return fly(request, degrees)._with_units(before, degrees)
