"""A bouncing ball in a frame loop."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from pykine._boundary import carried
from pykine._boundary.kernel import Kernel
from pykine._boundary.options import (
    DEFAULT_MAX_STEPS,
    choose,
    step_limit,
    whole_number,
)
from pykine._boundary.parameter import Parameter
from pykine._boundary.physical import DT, POSITIVE_GRAVITY, air_arguments
from pykine._boundary.unit_names import FieldUnits
from pykine._methods import DEFAULT_METHOD, method_code
from pykine._result import Result

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from pykine._types import MethodName, Values

_HEIGHT = Parameter("height", "m", "non-negative")
_RESTITUTION = Parameter("restitution", "", "non-negative", tiny=True, most=1)
_CONTACTS = ("reverse", "clamp", "mirror")  # in the order of kine_contact
_BOUNCE = Kernel("bounce", cost=2e-5, axis="bounce")


@dataclass(frozen=True, repr=False, eq=False)
class Bounce(Result):
    """What `bounce` returns.

    Attributes
    ----------
    peaks
        The highest frame after each bounce, in m, along the last axis.

    Examples
    --------
    >>> pk.bounce([1, 2], 1 / 60, bounces=5).peaks.shape
    (2, 5)
    """

    peaks: Values

    _series_axis = "bounce"
    _si_units = FieldUnits(peaks="m")
    _method: ClassVar[str] = DEFAULT_METHOD

    def plot(self, ax: Axes | None = None, *, unit: str = "m", **line: Any) -> Axes:
        """Draw each peak against the number of its bounce.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
        unit : str
            The unit of length, as in `pykine.Trajectory.plot`.
        **line
            Matplotlib properties, such as ``color``. ``label`` may be a list, with one per ball.

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> ax = pk.bounce(1, 1 / 60).plot()
        """
        from pykine._flights.plot_bounces import plot_peaks

        return plot_peaks(self.peaks, self._method, ax, self._scale(unit), line)


def bounce(
    height: ArrayLike,
    dt: ArrayLike,
    *,
    bounces: int = 10,
    restitution: ArrayLike = 1,
    contact: Literal["reverse", "clamp", "mirror"] = "reverse",
    method: MethodName | None = None,
    gravity: ArrayLike = 9.81,
    quadratic_drag: ArrayLike = 0,
    linear_drag: ArrayLike = 0,
    wind: ArrayLike = 0,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Bounce:
    """Drop a ball in a frame loop, and see how high it comes back each time.

    Parameters
    ----------
    height : array_like
        The height from which it is dropped, in m.
    dt : array_like
        The length of a frame, in s.
    bounces : int
        How many peaks to find.
    restitution : array_like
        From 0 to 1. A frame with ``y <= 0`` and ``vy < 0`` sets ``vy = -restitution*vy``.
    contact : {"reverse", "clamp", "mirror"}
        What that frame does with y: ``"reverse"`` leaves it as it is, ``"clamp"`` sets it to zero,
        and ``"mirror"`` changes its sign.
    method, gravity, quadratic_drag, linear_drag, wind, max_steps
        As in `flight`. Gravity must be positive.

    Returns
    -------
    Bounce

    Examples
    --------
    Explicit Euler gains energy with every bounce:

    >>> pk.bounce(1, 1 / 60, bounces=3, method="explicit_euler").peaks.round(2)
    array([1.08, 1.16, 1.24])
    """
    before = carried.log.counts
    air = air_arguments(locals(), pull=POSITIVE_GRAVITY)
    ball = {
        "height": _HEIGHT(height),
        "restitution": _RESTITUTION(restitution),
        "dt": DT(dt),
        "method": method_code(method),
        "contact": choose("contact", contact, _CONTACTS),
        "max_steps": step_limit(max_steps),
    }
    result = Bounce(**_BOUNCE(ball | air, length=whole_number("bounces", bounces)))
    return result._keep(_method=method or DEFAULT_METHOD)._with_units(before)
