"""The drag and lift of real balls."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from pykine._boundary.kernel import Kernel
from pykine._boundary.parameter import Parameter
from pykine._boundary.physical import SPEED

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pykine._types import Values

_MASS = Parameter("mass", "kg", "positive")
_DIAMETER = Parameter("diameter", "m", "non-negative")
_CD = Parameter("cd", "", "non-negative")
_AIR_DENSITY = Parameter("air_density", "kg/m^3", "non-negative")
_SPIN = Parameter("spin", "rad/s", tiny=True)
_DRAG_FACTOR = Kernel("drag_factor", cost=4e-9)
_BALL_LIFT = Kernel("ball_lift", cost=8e-9)
_SEA_LEVEL = 1.225  # kg/m^3


def drag_factor(
    mass: ArrayLike, diameter: ArrayLike, cd: ArrayLike, *, air_density: ArrayLike = 1.225
) -> Values:
    """Find the ``quadratic_drag`` of a ball: ``air_density*cd*area / (2*mass)``.

    Parameters
    ----------
    mass : array_like
        In kg.
    diameter : array_like
        In m.
    cd : array_like
        The drag coefficient; about 0.47 for a smooth sphere.
    air_density : array_like
        In kg/m³. The default is for sea level at 15 °C.

    Returns
    -------
    float or array
        In 1/m.

    Examples
    --------
    >>> round(pk.drag_factor(0.145, 0.073, 0.33), 5)
    0.00583
    """
    ball = {"mass": _MASS(mass), "diameter": _DIAMETER(diameter), "cd": _CD(cd)}
    return _DRAG_FACTOR(ball | {"air_density": _AIR_DENSITY(air_density)})["quadratic_drag"]


class Ball(NamedTuple):
    """One entry of ``BALLS``, or a ball of your own.

    The first five have the figures of PhET's Projectile Motion simulation, which are rounded. The
    others have the middle of the sizes that their rules allow, and a typical drag coefficient: see
    "Balls" in the manual's models.md.

    Attributes
    ----------
    mass : float
        In kg.
    diameter : float
        In m.
    cd : float
        The drag coefficient.

    Examples
    --------
    >>> pk.BALLS["tennis_ball"]
    Ball(mass=0.0577, diameter=0.067, cd=0.55)
    """

    mass: float
    diameter: float
    cd: float

    @property
    def quadratic_drag(self) -> float:
        """Its drag in air at sea level, in 1/m."""
        return float(drag_factor(self.mass, self.diameter, self.cd))

    def lift(self, spin: ArrayLike, speed: ArrayLike) -> Values:
        """Find its ``lift`` in air at sea level.

        The coefficient is Alan Nathan's fit for baseballs, ``Cl = 1.12*S/(0.583 + 2.333*S)`` with
        ``S = radius*|spin|/speed``. For other balls it is inexact, and for a shuttlecock or an
        American football it means nothing.

        Parameters
        ----------
        spin : array_like
            In rad/s. Positive is backspin on a throw toward +x, and negative is topspin.
        speed : array_like
            Through the air, in m/s; usually that of the launch.

        Returns
        -------
        float or array
            In 1/m.

        Examples
        --------
        >>> round(pk.BALLS["tennis_ball"].lift(-200, 25), 4)
        -0.0093
        """
        ball = {"mass": _MASS(self.mass), "diameter": _DIAMETER(self.diameter)}
        motion = {"spin": _SPIN(spin), "speed": SPEED(speed), "air_density": _SEA_LEVEL}
        return _BALL_LIFT(ball | motion)["lift"]


class _Balls(dict[str, Ball]):
    """Takes "Golf ball" for "golf_ball", and lists the names on a miss."""

    def __missing__(self, name: object) -> Ball:
        spelling = str(name).lower().replace(" ", "_")
        if spelling in self:
            return self[spelling]
        raise KeyError(
            f"No ball called {name!r}. Choose from {', '.join(self)}, or use drag_factor."
        )


BALLS: Mapping[str, Ball] = MappingProxyType(
    _Balls(
        cannonball=Ball(17.6, 0.18, 0.47),
        baseball=Ball(0.15, 0.07, 0.35),
        golf_ball=Ball(0.05, 0.04, 0.25),
        american_football=Ball(0.41, 0.17, 0.05),
        pumpkin=Ball(5.0, 0.37, 0.6),
        table_tennis_ball=Ball(0.0027, 0.04, 0.47),
        tennis_ball=Ball(0.0577, 0.067, 0.55),
        soccer_ball=Ball(0.43, 0.22, 0.25),
        basketball=Ball(0.6, 0.242, 0.5),
        shuttlecock=Ball(0.0051, 0.063, 0.6),
    )
)
