"""A flight's whole path."""

from __future__ import annotations

import copy
import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np

from pykine import _settings
from pykine._boundary import carried
from pykine._boundary.containers import flatten_together, is_lazy, plain
from pykine._boundary.kernel import STEP_LIMIT, Kernel, Named, Report
from pykine._boundary.options import (
    DEFAULT_MAX_STEPS,
    choose,
    refuse_unused,
    unless_default,
    whole_number,
)
from pykine._boundary.physical import DEFAULT_RTOL, TIME, air_arguments, ground_arguments
from pykine._flights.flight import FRAME_FLIGHT, TRUE_FLIGHT, Flight, fly
from pykine._flights.launch import (
    STATE_UNITS,
    TRUE_PATH_REPORTS,
    launch_arguments,
    refuse_unused_degrees,
    solver_arguments,
)
from pykine._methods import METHODS, for_method, method_name
from pykine._result import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from pykine._flights.plot_curves import Origin
    from pykine._plot.animation import Animation
    from pykine._types import LandingName, MethodOrLoop, Values

_SAMPLES = 200
_SECONDS_PER_SAMPLE = 2e-8
_FRAMES_IN_A_MOMENT = 2e7  # so few that it is quickest just to count them
_MANY_FRAMES = 1e4  # a loop of so many takes within 2% of the true time
_TOO_MANY_FRAMES = Report(
    ValueError,
    "The path{at} has more frames than fit in the limit on results. Check that the Loop lands, use "
    "a larger dt, or raise the limit with pykine.set_output_limit(nbytes).",
)
_NO_TIMES = np.empty(0)
_TRUE_PATH = Kernel("path", cost=5e-6, reports=TRUE_PATH_REPORTS)
_FRAME_PATH = Kernel("frame_path", cost=5e-6, grain=8)


@dataclass(frozen=True, repr=False, eq=False)
class Trajectory(Result):
    """What `trajectory` returns. Each field has the arguments' shape, and then a time axis.

    Attributes
    ----------
    t
        Time since launch, in s.
    x, y
        Position, in m.
    vx, vy
        Velocity, in m/s.

    Examples
    --------
    >>> pk.trajectory([10, 20], 0.5).x.shape
    (2, 200)
    """

    t: Values
    x: Values
    y: Values
    vx: Values
    vy: Values

    _series_axis = "sample"
    _si_units = STATE_UNITS
    _flight: ClassVar[Flight | None] = None
    _world: ClassVar[tuple[Any, Any] | None] = None  # gravity, and the ground's angle in radians
    _method: ClassVar[str | int | None] = None  # in old pickles, its place in METHODS

    def plot(
        self,
        ax: Axes | None = None,
        *,
        kind: Literal["path", "position", "velocity", "energy"] = "path",
        unit: str = "m",
        marks: bool = True,
        **line: Any,
    ) -> Axes:
        """Draw the paths to scale, or graphs against time. Of a large batch, 50 are drawn.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
        kind : {"path", "position", "velocity", "energy"}
            The last three are against time. Energy is per unit mass, and the potential is
            ``gravity*y``.
        unit : str
            The unit of length, such as ``"ft"``. If the call's arguments had units, the plot is
            converted to it. If they were plain numbers, it only labels the axes.
        marks : bool
            On a path, mark its apex and landing.
        **line
            Matplotlib properties, such as ``color``. ``label`` may be a list, with one per path;
            by default the legend names the arguments that differ between the paths.

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> ax = pk.trajectory(9, 0.4).plot()
        >>> ax = pk.trajectory(9, 0.4, dt=1 / 30).plot(ax)
        >>> ax = pk.trajectory(20, 1, quadratic_drag=0.03).plot(kind="energy")
        """
        from pykine._flights.plot_flights import plot_trajectory
        from pykine._flights.plot_graphs import plot_against_time

        choose("kind", kind, ("path", "position", "velocity", "energy"))
        paths, origin, scale = self._computed(), self._origin(), self._scale(unit)
        if kind == "path":
            return plot_trajectory(paths, origin, ax, scale, marks, line)
        if kind == "energy" and self._world is None and "gravity" not in origin.arguments:
            raise ValueError("This stored result does not hold its gravity. Make the call again.")
        return plot_against_time(kind, paths, origin, ax, scale, line)

    def animate(self, ax: Axes | None = None, *, unit: str = "m") -> Animation:
        """Animate the flights. It plays in Jupyter, and ``.save("name.gif")`` writes it.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
        unit : str
            The unit of length, as in `plot`.

        Returns
        -------
        matplotlib.animation.FuncAnimation

        Examples
        --------
        >>> animation = pk.trajectory(20, [30, 60], degrees=True).animate()
        """
        from pykine._flights.plot_flights import animate_trajectory

        return animate_trajectory(self._computed(), self._origin(), ax, self._scale(unit))

    def _origin(self) -> Origin:
        from pykine._flights.plot_curves import Origin

        method = list(METHODS)[self._method] if isinstance(self._method, int) else self._method
        arguments = self._flight._arguments() if self._flight else {}
        if self._flight is None or self._world is None:
            level = np.zeros(math.prod(np.shape(self.x)[:-1]))
            gravity, angle = arguments.get("gravity", (level,))[0], level
        else:
            _, gravity, angle = flatten_together(self._flight.time, *self._world)
        return Origin(self._flight, method, arguments, gravity, np.tan(angle))


def trace(
    request: Named, flight: Flight, times: np.ndarray = _NO_TIMES, samples: int = _SAMPLES
) -> Trajectory:
    """Follow the paths of flights whose landings are known."""
    if "dt" in request:
        samples = int(plain(flight.frames).max(initial=0)) + 1
        kernel, method = for_method(_FRAME_PATH, request), method_name(request)
    else:
        kernel, method = _TRUE_PATH, None
        request = request | {"time": flight.time, "range": flight.range, "times": times}
    cost = kernel.cost + samples * _SECONDS_PER_SAMPLE
    result = Trajectory(**kernel(request, length=samples, cost=cost))
    to_radians = math.pi / 180 if request.get("degrees") else 1.0  # a product is a copy, too
    world = request["gravity"] * 1.0, request.get("ground_angle", 0.0) * to_radians
    result._keep(_world=world, _flight=flight, _method=method)
    return result


def _refuse_overlong_paths(request: Named, degrees: bool) -> None:
    """Refuse paths that would pass the output limit, without counting their frames one by one.

    A loop of very many frames is close to the true flight, which takes no time to find.
    """
    numbers = _FRAME_PATH.numbers(request)
    if any(map(is_lazy, numbers.values())):
        return
    arrays = [value for value in numbers.values() if type(value) is not float]
    if request["max_steps"] * math.prod(np.size(value) for value in arrays) < _FRAMES_IN_A_MOMENT:
        return
    true = {name: value for name, value in request.items() if name != "dt"}
    times = TRUE_FLIGHT.quietly()(true | {"rtol": 1e-3, "degrees": degrees})["time"]
    time, dt = flatten_together(times, request["dt"])
    frames = time / dt
    long = frames[(frames > _MANY_FRAMES) & (frames < request["max_steps"] / 1.02)]
    if len(long):
        _FRAME_PATH.check_size({"dt": frames}, length=int(0.98 * long.max()))


def _refuse_overlong_loop_paths(request: Named, degrees: bool) -> None:
    """A Loop need not be near any true flight, so count its frames, but only up to the limit."""
    most = _settings.current.output_limit / (8 * len(_FRAME_PATH.series))
    counter = for_method(FRAME_FLIGHT, request)
    if request["max_steps"] <= max(most, DEFAULT_MAX_STEPS):
        return
    if any(map(is_lazy, counter.numbers(request).values())):
        return
    counter = copy.copy(counter)
    counter.reports = counter.reports | {STEP_LIMIT: _TOO_MANY_FRAMES}
    counter(request | {"max_steps": float(int(most)), "degrees": degrees})


def trajectory(
    speed: ArrayLike | None = None,
    angle: ArrayLike | None = None,
    *,
    t: ArrayLike | None = None,
    samples: int = _SAMPLES,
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
) -> Trajectory:
    """Follow a flight from launch to its exact landing point.

    With ``dt``, the samples are the frames and then the landing point, and the shorter flights of
    a batch are filled up with NaN.

    Parameters
    ----------
    speed, angle : array_like
        The launch, in m/s and in radians above the horizontal.
    t : 1-D array_like, optional
        Sample at these times, in s. The state is NaN after landing. A flight that never lands,
        because there is no gravity, can only be sampled this way.
    samples : int
        Otherwise, how many evenly spaced times to take; at least 2.
    velocity, height, gravity, quadratic_drag, linear_drag, wind, lift, scale_height, ground_angle
        As in `flight`.
    dt, method, landing, hold_frames, degrees, rtol, max_steps
        As in `flight`.

    Returns
    -------
    Trajectory

    Examples
    --------
    >>> pk.trajectory(velocity=(3, 10), gravity=10, samples=5).y
    array([0.  , 3.75, 5.  , 3.75, 0.  ])
    """
    before = carried.log.counts
    launch = launch_arguments(speed, angle, velocity, height, degrees)
    if ground_angle is None:
        refuse_unused_degrees(velocity, degrees)
    given = locals()
    request = launch | solver_arguments(given) | air_arguments(given)
    request |= ground_arguments(ground_angle, degrees)

    times, count = _NO_TIMES, unless_default(samples, _SAMPLES)
    if dt is not None:
        refuse_unused("with dt, whose frames are the samples: leave it out", t=t, samples=count)
        samples = 2
    elif t is not None:
        refuse_unused("with t, which gives the samples: leave it out", samples=count)
        times = np.array(TIME.table(t))  # contiguous, and beyond the reach of later changes
        samples = len(times)
    else:
        samples = whole_number("samples", samples, least=2)
    for_method(_FRAME_PATH, request).check_size(request, length=samples)
    if "loop" in request:
        _refuse_overlong_loop_paths(request, degrees)
    elif dt is not None:
        _refuse_overlong_paths(request, degrees)
    return trace(request, fly(request, degrees), times, samples)._with_units(before)
