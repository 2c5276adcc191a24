"""Every frame of a swing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pykine._boundary import carried
from pykine._boundary.options import whole_number
from pykine._boundary.physical import GRAVITY
from pykine.pendulum._arguments import ArithmeticName, RoundingName, SchemeName, check_ropes
from pykine.pendulum._reports import rope_kernel
from pykine.pendulum._results import RawState, Swing

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_SWING = rope_kernel("rope_swing", fixed=False)
_SWING_RAW = rope_kernel("rope_swing_raw", fixed=True)
_SECONDS_PER_FRAME = 2e-8


def swing(
    length: ArrayLike,
    angle: ArrayLike,
    frames: int,
    *,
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
) -> Swing:
    """Run a game's rope loop, and keep every frame.

    In each frame the bob falls freely. If that takes it outside the rope's circle, the scheme
    brings it back, and its velocity becomes what it really moved. Inside, the rope is loose.

    Parameters
    ----------
    length : array_like
        The rope's length, in m.
    angle : array_like
        The angle of release, from straight down toward +x, in radians.
    frames : int
        How many frames to run.
    gravity : array_like
        In m/s².
    dt : array_like
        A frame's length, in s. For pixels and frames, pass 1.
    velocity : (vx, vy)
        The velocity at release, in m/s.
    scheme : {"shake", "project", "pullback", "spring"}
        ``"project"`` moves the bob onto the circle along its new radius, and ``"pullback"`` does
        so in small steps, with no square root; both lose energy. ``"shake"`` is the SHAKE method
        of molecular dynamics: it moves the bob along the previous radius, which keeps the energy
        while the rope is tight. ``"spring"`` is an elastic thread.
    arithmetic : {"float64", "float32", "fixed"}
        ``"fixed"`` gives the exact integers of a loop with 32-bit values and 64-bit products.
    frac_bits : array_like, optional
        Fixed point only: values are scaled by ``2**frac_bits``. The default is 8.
    rounding : {"truncate", "floor", "nearest"}, optional
        Fixed point only: how a division rounds. The default rounds toward zero, as C does.
    pull : array_like, optional
        ``"pullback"`` only: the length of one step, in m. The default is 1/16, meant for pixels.
    stiffness : array_like, optional
        ``"spring"`` only, and required: the acceleration per unit of stretch, in 1/s².
    kick : array_like
        The horizontal speed added at each crossing of the bottom, in m/s.
    degrees : bool
        Whether angles, given and returned, are in degrees.

    Returns
    -------
    Swing
        With ``frames + 1`` samples along the last axis. Samples from an overflow onward are NaN,
        with a `SimulationWarning`.

    Raises
    ------
    ValueError
        If the format cannot hold the rope, or rounds its length, gravity, pull or stiffness to
        zero. The message names the ``frac_bits`` that would work.

    Examples
    --------
    >>> path = pk.pendulum.swing(1, 30, 600, degrees=True)
    >>> path.crossings, round(float(path.angle[-120:].max()), 1)
    (10, 30.0)

    The integers that a game console would hold:

    >>> console = dict(gravity=0.125, dt=1, arithmetic="fixed")
    >>> raw = pk.pendulum.swing(48, 60, 1, degrees=True, **console).raw
    >>> raw.x.tolist(), raw.y.tolist()
    ([10642, 10628], [-6144, -6168])
    """
    before = carried.log.counts
    ropes = check_ropes(locals(), GRAVITY)
    samples = whole_number("frames", frames) + 1
    kernel = _SWING_RAW if ropes.fixed else _SWING
    found = kernel(ropes.arguments, length=samples, cost=samples * _SECONDS_PER_FRAME)
    raw = None
    if ropes.fixed:
        integers = {name: found.pop(f"raw_{name}") for name in ("x", "y", "vx", "vy")}
        raw = RawState(**integers, frac_bits=found.pop("frac_bits"))
    return Swing(**found, raw=raw, _recipe=ropes.recipe)._with_units(before, degrees)
