"""The exact rigid pendulum."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from pykine._boundary.kernel import Kernel, Named, Report
from pykine._boundary.messages import SimulationWarning
from pykine._boundary.options import flag
from pykine._boundary.parameter import Parameter
from pykine._boundary.physical import ANGLE, POSITIVE_GRAVITY
from pykine.pendulum._arguments import LENGTH
from pykine.pendulum._reports import PHASE_LOST

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pykine._types import Values

_TIME = Parameter("t", "s", tiny=True)
_TOO_LATE = Report(
    SimulationWarning,
    "swung so often by t={t:g} that float64 cannot place the bob within a swing, "
    "giving NaN. Use an earlier t.",
)
_PERIOD = Kernel("rope_period", cost=5e-8)
_IDEAL = Kernel("rope_ideal", cost=2e-7, reports={PHASE_LOST: _TOO_LATE})


def period(
    length: ArrayLike, angle: ArrayLike, *, gravity: ArrayLike = 9.81, degrees: bool = False
) -> Values:
    """Find the exact period of a rigid pendulum released from rest, at any amplitude.

    Parameters
    ----------
    length : array_like
        In m.
    angle : array_like
        The angle of release from straight down, in radians.
    gravity : array_like
        In m/s².
    degrees : bool
        Whether the angle is in degrees.

    Returns
    -------
    float or array
        In s. It is infinite for a pendulum balanced at 180 degrees.

    Examples
    --------
    >>> pk.pendulum.period(1, [0, 60, 90], degrees=True).round(3)
    array([2.006, 2.153, 2.368])
    """
    return _PERIOD(_pendulum(length, angle, gravity, degrees))["period"]


def ideal(
    t: ArrayLike,
    length: ArrayLike,
    angle: ArrayLike,
    *,
    gravity: ArrayLike = 9.81,
    degrees: bool = False,
) -> Values:
    """Find the exact angle of a rigid pendulum at a time after its release from rest.

    A rope does the same from up to 90 degrees. From higher up it goes loose.

    Parameters
    ----------
    t : array_like
        The time since release, in s. It broadcasts with the other arguments.
    length, angle, gravity
        As in `period`.
    degrees : bool
        Whether angles, given and returned, are in degrees.

    Returns
    -------
    float or array
        The angle from straight down.

    Examples
    --------
    >>> half = pk.pendulum.period(1, 60, degrees=True) / 2
    >>> round(pk.pendulum.ideal(half, 1, 60, degrees=True), 9)
    -60.0
    """
    return _IDEAL({"t": _TIME(t)} | _pendulum(length, angle, gravity, degrees))["angle"]


def _pendulum(length: Any, angle: Any, gravity: Any, degrees: Any) -> Named:
    degrees = flag("degrees", degrees)
    swing = {"length": LENGTH(length), "angle": ANGLE(angle, degrees), "degrees": degrees}
    return swing | {"gravity": POSITIVE_GRAVITY(gravity)}
