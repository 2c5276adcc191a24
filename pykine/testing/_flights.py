"""The assertion that a projectile function gives the true answers."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args

import numpy as np

import pykine
from pykine._boundary import physical
from pykine._boundary.containers import is_pandas
from pykine._boundary.messages import brief
from pykine._boundary.options import choose, flag
from pykine._boundary.reading import Reader
from pykine._boundary.units import converter_for
from pykine.convergence._numbers import as_numbers
from pykine.loops._arguments import HOLD_FRAMES
from pykine.testing._flight_causes import cause, truth
from pykine.testing._frame_rates import RTOL

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pykine._types import LandingName, MethodOrLoop

__tracebackhide__ = True

Quantity: TypeAlias = Literal["time", "range", "apex", "apex_time", "impact_speed", "impact_angle"]

# Speeds in m/s on Earth, and angles in degrees. 45 alone would hide swapped sines and cosines.
_THROWS = ((20, 45), (12, 30), (35, 60), (50, 15), (25, 85), (8, 70))
_THROWS_FROM_A_HEIGHT = ((15, 0), (10, -30), (5, 5))


def _launches(cases: Any, degrees: bool, height: float, gravity: float) -> np.ndarray:
    """Return a row of speeds and a row of angles."""
    if cases is not None:
        try:
            speeds, angles = zip(
                *(cases.to_numpy(object) if is_pandas(cases) else cases), strict=True
            )
        except (TypeError, ValueError):
            speeds = angles = ([],)
        pairs = np.array([physical.SPEED(speeds), physical.ANGLE(angles, degrees)])
        if pairs.ndim != 2 or not np.isfinite(pairs).all():
            raise ValueError(f"cases must be a list of (speed, angle) pairs, not {brief(cases)}.")
        return pairs
    speed, angle = np.array(_THROWS + _THROWS_FROM_A_HEIGHT * (height > 0), float).T
    # In other units or on other planets, the flights last at least as long as they do on Earth.
    strength = gravity / 9.81
    speed *= 2.0 ** round(math.log2(max(strength, math.sqrt(strength))))
    if height < 0:
        speed += math.ceil(math.sqrt(-4 * gravity * height))
    return np.array([speed, angle if degrees else np.radians(angle)])


def _answer(
    fn: Callable[[float, float], Any], speed: float, angle: float, *, in_degrees: bool
) -> float:
    returned = fn(speed, angle)
    is_converted = in_degrees and converter_for(returned)  # as_numbers would give radians
    value = as_numbers(Reader("fn's result", "deg").strip(returned) if is_converted else returned)
    if value is None or value.size != 1:
        raise AssertionError(
            f"fn({speed:g}, {angle:g}) must return one number, but it returned {brief(returned)}."
        )
    return float(value.item())


def assert_flight(
    fn: Callable[[float, float], float],
    *,
    quantity: Quantity = "range",
    height: float = 0,
    rtol: float = 1e-3,
    gravity: float = 9.81,
    quadratic_drag: float = 0,
    linear_drag: float = 0,
    wind: float = 0,
    lift: float = 0,
    scale_height: float | None = None,
    dt: float | None = None,
    method: MethodOrLoop | None = None,
    landing: LandingName | None = None,
    hold_frames: int | None = None,
    degrees: bool = False,
    cases: ArrayLike | None = None,
) -> None:
    """Assert that a projectile function gives the true value, on slow, fast, flat and steep throws.

    Parameters
    ----------
    fn : callable
        ``fn(speed, angle)`` is given two floats, in m/s and radians, and returns one number.
    quantity : str
        The field of `Flight` that it computes.
    height : float
        Of the launch, in m. From a height, level and downward throws are tried too.
    rtol : float
        The error allowed, relative to the true value.
    gravity, quadratic_drag, linear_drag, wind, lift, scale_height : float
        The air that ``fn`` models, as in `flight`.
    dt, method, landing, hold_frames
        As in `flight`: ``fn`` must then give what that frame loop does, and not the true value.
    degrees : bool
        Whether ``fn`` takes and gives angles in degrees.
    cases : sequence of (speed, angle), optional
        Throws of your own, in place of pykine's.

    Raises
    ------
    AssertionError
        With each throw's answer beside the true one, and the mistake that gives those answers.

    Examples
    --------
    >>> pk.testing.assert_flight(lambda speed, angle: speed**2 * np.sin(2 * angle) / 9.81)
    """
    if not callable(fn):
        raise TypeError(f"fn must be a function fn(speed, angle), not {brief(fn)}.")
    choose("quantity", quantity, get_args(Quantity))
    rtol = RTOL.scalar(rtol)
    asked: dict[str, Any] = {
        "height": physical.HEIGHT.scalar(height),
        "gravity": physical.POSITIVE_GRAVITY.scalar(gravity),
        "quadratic_drag": physical.AIR["quadratic_drag"].scalar(quadratic_drag),
        "linear_drag": physical.AIR["linear_drag"].scalar(linear_drag),
        "wind": physical.AIR["wind"].scalar(wind),
        "degrees": flag("degrees", degrees),
    }
    if lift := physical.AIR["lift"].scalar(lift):
        asked["lift"] = lift
    if scale_height is not None:
        asked["scale_height"] = physical.AIR["scale_height"].scalar(scale_height)
    if dt is not None:
        asked["dt"] = physical.DT.scalar(dt)
    if dt is not None or method is not None or landing is not None:
        asked |= {"method": method, "landing": landing}
    if hold_frames is not None:
        asked["hold_frames"] = HOLD_FRAMES.scalar(hold_frames)
    speed, angle = _launches(cases, degrees, asked["height"], asked["gravity"])
    lands = np.isfinite(pykine.flight(speed, angle, **asked).time)
    if not lands.any() or (cases is not None and not lands.all()):
        raise ValueError("A throw never lands, so it has no true value. Pass cases= that all do.")
    asked |= {"speed": speed[lands], "angle": angle[lands]}
    if not (asked["quadratic_drag"] or lift):  # these do nothing, which has been said once
        asked.pop("scale_height", None)
        asked["wind"] *= asked["linear_drag"] != 0

    throws = list(zip(speed[lands].tolist(), angle[lands].tolist(), strict=True))
    in_degrees = degrees and quantity == "impact_angle"
    answers = np.array([_answer(fn, *throw, in_degrees=in_degrees) for throw in throws])
    true, size = truth(quantity, asked)
    with np.errstate(all="ignore"):
        errors = np.where(answers == true, 0, np.abs(answers - true) / size)
    wrong = ~(errors <= rtol)
    if not wrong.any():
        return
    title = "true" if dt is None else "the loop's"
    lines = [f"{'speed':>9}{'angle':>9}{'yours':>14}{title:>14}{'error':>10}"]
    for throw, answer, right, error in zip(throws, answers, true, errors, strict=True):
        numbers = f"{throw[0]:9.4g}{throw[1]:9.4g}{answer:14.7g}{right:14.7g}{error:10.1e}"
        lines.append(numbers + ("" if error <= rtol else "  wrong"))
    raise AssertionError(
        f"The {quantity} is wrong for {wrong.sum()} of {wrong.size} throws, with rtol={rtol:g}.\n\n"
        + "\n".join([*lines, "", textwrap.fill(cause(quantity, asked, answers), 88)])
    )
