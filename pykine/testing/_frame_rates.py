"""The assertion that a result does not depend on the frame rate."""

from __future__ import annotations

import textwrap
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from pykine._boundary.messages import at_index, brief
from pykine._boundary.parameter import Parameter
from pykine.convergence._numbers import as_numbers
from pykine.testing._frame_rate_causes import cause

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

__tracebackhide__ = True

RTOL = Parameter("rtol", "", "non-negative")
_ATOL = Parameter("atol", "", "non-negative")
_RATES = Parameter("rates", "1/s", "positive")
_ROUND_OFF = 1e-12  # of the largest number in the result


def _result(run: Callable[[float], Any], rate: float) -> np.ndarray:
    returned = run(1 / rate)
    value = as_numbers(returned)
    if value is None or value.size == 0:
        raise AssertionError(
            f"run(dt) must return a number or an array of numbers, but at {rate:g} fps it "
            f"returned {brief(returned)}."
        )
    if not np.isfinite(value).all():
        raise AssertionError(
            f"run(dt) returned NaN or infinity at {rate:g} fps: {brief(returned)}."
        )
    return value


def assert_frame_rate_independent(
    run: Callable[[float], ArrayLike],
    *,
    rates: ArrayLike = (30, 60, 144, 240),
    rtol: float = 0.01,
    atol: float = 0,
) -> None:
    """Assert that a simulation gives the same result at every frame rate.

    Parameters
    ----------
    run : callable
        ``run(dt)`` runs it with frames of ``dt`` seconds, and returns a number or an array.
    rates : sequence of float
        Two or more frame rates, per second.
    rtol, atol : float
        Each number's greatest and least value may differ by ``atol`` plus ``rtol`` times its
        largest size. Set ``atol`` for a number that should be zero.

    Raises
    ------
    AssertionError
        With the result at each rate. To find the cause, ``run`` is then called at other rates,
        up to 32 times the highest.

    Examples
    --------
    >>> def speed_after_a_second(dt):
    ...     return 10 * (0.5**dt) ** round(1 / dt)
    >>> pk.testing.assert_frame_rate_independent(speed_after_a_second)
    """
    if not callable(run):
        raise TypeError(f"run must be a function run(dt), not {brief(run)}.")
    rtol, atol, fps = RTOL.scalar(rtol), _ATOL.scalar(atol), np.unique(_RATES.table(rates))
    if fps.size < 2 or np.isnan(fps).any():
        raise ValueError(f"rates must hold two or more different frame rates, not {brief(rates)}.")
    results = [_result(run, rate) for rate in fps.tolist()]
    if len({result.shape for result in results}) > 1:
        shapes = ", ".join(
            f"{r.shape} at {rate:g} fps" for r, rate in zip(results, fps, strict=True)
        )
        raise AssertionError(
            f"run(dt) returned different shapes: {shapes}. Return a final value, or values at "
            "times that every rate shares."
        )
    values = np.array(results)
    size = np.abs(values).max(axis=0)
    with np.errstate(all="ignore"):
        spread, allowed = np.ptp(values, axis=0), atol + rtol * size + _ROUND_OFF * size.max()
        if (spread <= allowed).all():
            return
        worst = np.unravel_index(np.argmax(np.where(size > 0, spread / allowed, 0)), size.shape)
    shown = np.array([result[worst] for result in results])
    table = "\n".join(f"{rate:8g} fps{value:16.8g}" for rate, value in zip(fps, shown, strict=True))
    raise AssertionError(
        f"The result{at_index(worst)} depends on the frame rate: it varies by "
        f"{100 * (spread[worst] / size[worst]):.3g}%, where rtol={rtol:g}.\n\n{table}\n\n"
        + textwrap.fill(cause(lambda rate: float(_result(run, rate)[worst]), fps, shown), 88)
    )
