"""How fast a swing dies, and where its energy goes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pykine._boundary import carried
from pykine._boundary.options import DEFAULT_MAX_STEPS, step_limit, whole_number
from pykine._boundary.physical import POSITIVE_GRAVITY
from pykine.pendulum._arguments import ArithmeticName, RoundingName, SchemeName, check_ropes
from pykine.pendulum._reports import rope_kernel
from pykine.pendulum._results import Budget, Damping

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_DAMPING = {f: rope_kernel("rope_damping", fixed=f, axis="cycle") for f in (False, True)}
_BUDGET = {f: rope_kernel("rope_budget", fixed=f) for f in (False, True)}
_SECONDS_PER_CYCLE = 2e-7


def damping(
    length: ArrayLike,
    angle: ArrayLike,
    *,
    cycles: int = 10,
    gravity: ArrayLike = 9.81,
    dt: ArrayLike = 1 / 60,
    velocity: tuple[ArrayLike, ArrayLike] = (0, 0),
    scheme: SchemeName = "shake",
    arithmetic: ArithmeticName = "float64",
    frac_bits: ArrayLike | None = None,
    rounding: RoundingName | None = None,
    pull: ArrayLike | None = None,
    stiffness: ArrayLike | None = None,
    kick: ArrayLike = 0,
    degrees: bool = False,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Damping:
    """Measure how a swing gets smaller, cycle by cycle, without storing its path.

    A cycle is two crossings of the bottom, out and back. A bob counts as stopped if it does not
    cross for eight periods of a small swing. In fixed point it gets more time: enough to cross at
    the least speed that the format holds. A bob that rounding keeps on the far side also counts as
    stopped, even if it touches x = 0 from there.

    A bob that goes over the top crosses the same way each turn. Two turns count as a cycle, with
    an amplitude of half a turn, but they give no period. Once it swings again, cycles end on the
    release side as before.

    Parameters
    ----------
    length, angle : array_like
        The rope's length in m, and the angle of release in radians.
    cycles : int
        How many cycles to follow.
    gravity, dt, velocity, scheme, arithmetic, frac_bits, rounding, pull, stiffness, kick, degrees
        As in `swing`, but gravity must be positive.
    max_steps : int
        An element that needs more frames than this gives NaN, with a `SimulationWarning`.

    Returns
    -------
    Damping

    Examples
    --------
    >>> rope = dict(gravity=0.125, dt=1, scheme="pullback", arithmetic="fixed", degrees=True)
    >>> pk.pendulum.damping(48, 60, cycles=3, frac_bits=[5, 8], **rope).amplitude.round(1)
    array([[47.8, 39.2, 33.4],
           [46.9, 37. , 30.6]])
    """
    before = carried.log.counts
    ropes = check_ropes(locals(), POSITIVE_GRAVITY)
    cycles = whole_number("cycles", cycles, least=1)
    arguments = ropes.arguments | {"cycles": cycles, "max_steps": step_limit(max_steps)}
    found = _DAMPING[ropes.fixed](arguments, length=cycles, cost=cycles * _SECONDS_PER_CYCLE)
    if not ropes.fixed:
        found["frac_bits"] = None
    return Damping(**found, _recipe=ropes.recipe)._with_units(before, degrees)


def budget(
    length: ArrayLike,
    angle: ArrayLike,
    *,
    cycles: int = 3,
    gravity: ArrayLike = 9.81,
    dt: ArrayLike = 1 / 60,
    velocity: tuple[ArrayLike, ArrayLike] = (0, 0),
    scheme: SchemeName = "shake",
    arithmetic: ArithmeticName = "float64",
    frac_bits: ArrayLike | None = None,
    rounding: RoundingName | None = None,
    pull: ArrayLike | None = None,
    stiffness: ArrayLike | None = None,
    kick: ArrayLike = 0,
    degrees: bool = False,
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Budget:
    """Split a swing's loss of energy between the scheme and the rounding.

    The swing is run twice: in the given arithmetic, and in float64. The ideal pendulum loses
    nothing, so the scheme causes what float64 loses, and rounding causes the rest.

    A spring's energy goes up and down as the bob bounces, so it is taken as the mean over the last
    swing from the bottom and back.

    Parameters
    ----------
    length, angle : array_like
        The rope's length in m, and the angle of release in radians.
    cycles : int
        After how many cycles to measure the loss.
    gravity, dt, velocity, scheme, arithmetic, frac_bits, rounding, pull, stiffness, kick, degrees
        As in `swing`, but gravity must be positive.
    max_steps : int
        As in `damping`.

    Returns
    -------
    Budget

    Examples
    --------
    >>> rope = dict(gravity=0.125, dt=1, scheme="pullback", arithmetic="fixed", degrees=True)
    >>> lost = pk.pendulum.budget(48, 60, **rope)
    >>> round(lost.scheme, 2), round(lost.rounding, 2)
    (0.73, -0.01)
    """
    ropes = check_ropes(locals(), POSITIVE_GRAVITY)
    cycles = whole_number("cycles", cycles, least=1)
    arguments = ropes.arguments | {"cycles": cycles, "max_steps": step_limit(max_steps)}
    found = _BUDGET[ropes.fixed](arguments, cost=2 * cycles * _SECONDS_PER_CYCLE)
    if not ropes.fixed:
        found["frac_bits"] = None
    return Budget(**found, _recipe=ropes.recipe)
