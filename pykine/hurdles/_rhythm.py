"""The steps between two hurdles."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from pykine._boundary import carried
from pykine._boundary.kernel import Kernel
from pykine._boundary.parameter import Parameter
from pykine._boundary.physical import POSITIVE_GRAVITY, SPEED
from pykine._boundary.unit_names import FieldUnits
from pykine._result import Result
from pykine.hurdles._arguments import JUMP_SPEED

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pykine._types import Values

_SPACING = Parameter("spacing", "m", "positive")
_STEPS = Parameter("steps", "", "positive", whole=True)
_MAX_STEP = Parameter("max_step", "m", "positive")
_MAX_CADENCE = Parameter("max_cadence", "1/s", "positive")
_RHYTHM = Kernel("hurdle_rhythm", cost=1e-8)


@dataclass(frozen=True, repr=False, eq=False)
class Rhythm(Result):
    """The equal steps that fill the ground between one landing and the next take-off.

    Attributes
    ----------
    flight_length
        The ground that the jump covers, in m.
    step_length
        In m. It is negative if the jump is longer than the spacing.
    cadence
        Steps per second.
    feasible
        Whether `step_length` and `cadence` are both positive and within their limits.

    Examples
    --------
    >>> round(pk.hurdles.rhythm(8.5, 2).step_length, 2)
    1.89
    """

    flight_length: Values
    step_length: Values
    cadence: Values
    feasible: Values

    _si_units = FieldUnits(flight_length="m", step_length="m", cadence="1/s")


def rhythm(
    speed: ArrayLike,
    jump_speed: ArrayLike,
    *,
    spacing: ArrayLike = 9.14,
    steps: ArrayLike = 3,
    max_step: ArrayLike = 2.5,
    max_cadence: ArrayLike = 5,
    gravity: ArrayLike = 9.81,
) -> Rhythm:
    """Split the ground between two jumps into equal steps. There is no drag.

    It does not ask whether the jump clears the hurdle; `window` does.

    Parameters
    ----------
    speed, jump_speed : array_like
        The horizontal speed, and the upward speed at take-off, in m/s.
    spacing : array_like
        From one hurdle to the next, in m.
    steps : array_like
        The number of steps between two jumps.
    max_step, max_cadence : array_like
        The longest step, in m, and the most steps per second. The defaults are about those of a
        very good sprinter.
    gravity : array_like
        In m/s².

    Returns
    -------
    Rhythm

    Examples
    --------
    >>> pk.hurdles.rhythm(8.5, 2, steps=[3, 5]).feasible
    array([ True, False])
    """
    before, given = carried.log.counts, locals()
    checks = SPEED, JUMP_SPEED, _SPACING, _STEPS, _MAX_STEP, _MAX_CADENCE, POSITIVE_GRAVITY
    found = _RHYTHM({check.name: check(given[check.name]) for check in checks})
    return Rhythm(**found)._with_units(before)
