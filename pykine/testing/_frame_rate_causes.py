"""Why a result depends on the frame rate, from runs at other rates.

An integrator's error shrinks with dt toward a sensible limit. Something that acts once per frame
has no limit, or fades to nothing, or scales the result by one factor for each frame.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from pykine._boundary.quiet import quietly

_MOST_LINES = 4_000_000  # of Python, in all the experiments: a loop may never end at another rate
_LIBRARIES = ("pykine.", "numpy.")  # whose lines are not counted
_DOUBLINGS = 5  # of the highest rate
_FRAMES = 8  # counts of frames in a row, from which a factor is read
_PER_FRAME = "Something acts once per frame and not per second"
_FIXED_STEP = "or step the physics at one fixed dt"
_DAMPING = "`v *= 0.98` at 60 fps is linear_drag=1.212, or `v *= 0.98**(60*dt)`"
_UNKNOWN = (
    "No experiment shows why. A step too long for the motion, a cap on dt, or a change that is not "
    "scaled by dt would do that."
)


class _OutOfWork(BaseException):
    """It is no Exception, so that the user's own handlers let it through."""


class _Trial:
    """The result as a function of the rate; NaN where the run fails or takes too long."""

    def __init__(self, result: Callable[[float], float]) -> None:
        self.result, self.lines = result, 0

    def _count(self, frame: Any, event: str, argument: Any) -> Any:
        if event == "call" and str(frame.f_globals.get("__name__")).startswith(_LIBRARIES):
            return None
        self.lines += 1
        if self.lines > _MOST_LINES:
            raise _OutOfWork
        return self._count

    def __call__(self, rate: float) -> float:
        debugger = sys.gettrace()
        sys.settrace(self._count)
        try:
            return self.result(rate)
        except (Exception, _OutOfWork):
            return math.nan
        finally:
            sys.settrace(debugger)

    def work(self, rate: float) -> int:
        before = self.lines
        self(rate)
        return self.lines - before


def _factors(trial: _Trial, rate: float, power: int) -> np.ndarray:
    """Return two guesses at the factor by which a frame scales the result's term in dt**power.

    While the count of frames stays the same, the highest such term does not change with dt. From
    one count to the next, damping makes its first or second differences a geometric series.
    """
    nudge, same = ((1e-6, 1e-13), (1e-6, 1e-7), (2e-4, 1e-5))[power]

    def term(rate: float) -> float:
        values = [trial(rate / (1 + i * nudge)) for i in range(power + 1)]
        return float(np.diff(values, power)[0] * (rate / nudge) ** power)

    def holds(value: float, rate: float) -> bool:
        return math.isclose(value, term(rate + 1e-3), rel_tol=same)

    starts = (rate * by for by in (1.001, 1.004, 1.009))
    rate, stride = next((start for start in starts if holds(term(start), start)), 0), 1 / 64
    if not rate or not abs(first := term(rate)) / rate**power > 1e-4 * abs(trial(rate)):
        return np.full(2, np.nan)  # the term is absent, or changes with dt
    terms = [first]
    for _ in range(80):
        value = term(rate := rate + stride)
        if math.isclose(value, terms[-1], rel_tol=same):
            stride *= 1.4 if len(terms) == 1 and stride < 4 else 1
        elif holds(value, rate):  # else a frame came between the runs that make up the term
            terms.append(value)
        if len(terms) == _FRAMES:
            series = np.diff(terms), np.diff(terms, 2)
            return np.array([(s[-1] / s[0]) ** (1 / (s.size - 1)) for s in series])
    return np.full(2, np.nan)


def _damping(trial: _Trial, rates: np.ndarray) -> str | None:
    """Real drag has a factor per frame too, but one that changes with the rate."""
    for power in range(3):
        slow, fast = (_factors(trial, rate, power) for rate in (rates[0], 1.5 * rates[0]))
        doubts = np.nan_to_num(np.abs((fast - slow) / (1 - slow)), nan=np.inf)
        factor, doubt = slow[doubts.argmin()], doubts.min()
        if doubt < 0.03 and 0 < factor < 2 and abs(1 - factor) > 1e-5:
            fps = 60 if rates[0] <= 60 <= rates[-1] else rates[0]
            factor = 1 - float(f"{1 - factor:.{4 if doubt < 1e-5 else 2}g}")
            drag = -fps * math.log(factor)
            rule = f"linear_drag={drag:.4g}" if drag > 0 else f"a growth of {-drag:.4g} a second"
            return (
                f"{_PER_FRAME}: at any rate, each frame multiplies a speed or a gap by {factor:g}. "
                f"At {fps:g} fps that is {rule}. Multiply by exp({-drag:.4g}*dt), which is "
                f"{factor:g}**({fps:g}*dt), {_FIXED_STEP}."
            )
    return None


def _in_proportion(power: float) -> str:
    whole = round(power) if math.isfinite(power) else 0
    if not (whole in (1, 2, 3, 4) and abs(power - whole) < 0.15):
        return ""
    return ", in proportion to " + ("{}" if whole == 1 else f"{{}}**{whole}")


def _has_fixed_frames(trial: _Trial, rate: float, limit: float, power: int) -> bool:
    """Whether the motion lasts as many frames at any rate, and so is an exact power of dt."""
    gaps = [(trial(rate * by) - limit) * by**power for by in (1, 1.37)]
    return math.isclose(*gaps, rel_tol=1e-7) and trial.work(rate) == trial.work(1.37 * rate) > 12


def _start(trial: _Trial, rate: float) -> float:
    """Return the result with as many frames but none of their time, if it is quadratic in dt."""
    for near in (rate * 1.001, rate * 1.004):
        shares = 1 + 2e-4 * np.arange(4)
        values = [trial(near / share) for share in shares.tolist()]
        if abs(np.diff(values, 3)[0]) < 1e-13 * np.abs(values).max():  # so no frame came between
            slope, bend = (values[2] - values[0]) / 4e-4, np.diff(values, 2)[0] / 4e-8
            return float(values[1] - shares[1] * slope + shares[1] ** 2 * bend / 2)
    return math.nan


def _from_the_limit(trial: _Trial, rates: np.ndarray, values: np.ndarray) -> str:
    ladder = rates[-1] * 2.0 ** np.arange(_DOUBLINGS + 1)
    found = np.array([values[-1], *map(trial, ladder[1:].tolist())])
    reached = np.logical_and.accumulate(np.isfinite(found))
    ladder, found, spread = ladder[reached], found[reached], np.ptp(values)
    if found.size < 3 or not np.isfinite(spread):
        return f"At {2 * ladder[-1]:g} fps it fails, or takes too long to try. {_UNKNOWN}"
    changes, last = np.diff(found), f"{found[-1]:.6g} at {ladder[-1]:g} fps"
    steady = bool((changes > 0).all() or (changes < 0).all())
    power = float(np.log2(changes[-2] / changes[-1])) if steady else math.nan
    if power < -0.3 and abs(changes[-1]) > 0.3 * spread:
        return (
            f"{_PER_FRAME}: the result has no limit, but goes on to {last}"
            f"{_in_proportion(-power).format('rate')}. A missing dt does that: what is tuned as "
            "`x += a` at 60 fps becomes `x += a*60*dt`. So does damping that slows a motion until "
            f"it ends: {_DAMPING}. Mend that, {_FIXED_STEP}."
        )
    law = _in_proportion(power).format("dt")
    limit = found[-1] + (changes[-1] / (2**power - 1) if law else 0)
    is_zero = abs(limit) < 0.05 * spread and abs(limit) < 0.2 * np.abs(values).min() + 1e-3 * spread
    if is_zero or (law and _has_fixed_frames(trial, rates[0], limit, round(power))):
        end = f"{0 if is_zero else limit:.6g}"
        return (
            f"{_PER_FRAME}, unless the true result is {end}: it fades to that as the rate rises"
            f"{law} ({last}). An impulse times dt does that: what is tuned as `v += j*dt` at 60 "
            f"fps becomes `v += j/60`. So does damping: {_DAMPING}. So do a dt applied twice, and "
            f"rounding to whole pixels. Mend that, {_FIXED_STEP}. For a result that should be "
            "zero, set atol."
        )
    # Doubled rates share their frames' times, so one that lies between shows any rounding to them.
    late = np.abs(np.r_[changes[-2:], trial(11 / 4 * ladder[-3]) - found[-1]]).max()
    first = np.abs(values - limit).max()
    if abs(_start(trial, rates[0]) - limit) < 0.01 * first:
        return (
            f"As the rate rises it fades to {limit:.4g}{law}, which is its value at the start. If "
            "it should have changed, something acts once per frame, such as an impulse times dt, "
            "or a dt applied twice: at 60 fps that dt stands for 1/60, so write that. If it should "
            "stay, as energy does, this is the integrator's own error."
        )
    shrinks = 1e-9 * first < late < first * (rates[0] / ladder[-3]) ** 0.5
    if not shrinks or first > 0.5 * abs(limit):
        return f"It goes on to {last}. {_UNKNOWN}"
    text = f"The results close in on {limit:.4g} as the rate rises{law}"
    if law:
        return (
            f"{text}, as the integrator's own error does. If that is the right value, use a method "
            f"of higher order, such as Verlet, {_FIXED_STEP}. For a jump's height, see "
            "pykine.jump_speed."
        )
    return (
        f"{text}, but unevenly. The integrator's own error shrinks so, and an event that is "
        "rounded to whole frames makes it uneven: a landing, say, or the end of the run. Find its "
        f"time within the frame, {_FIXED_STEP}."
    )


def cause(result: Callable[[float], float], rates: np.ndarray, values: np.ndarray) -> str:
    """Explain ``values``, the results at ``rates``. ``result(rate)`` makes another run."""
    with quietly():
        again = _Trial(result)(rates[0])
        if abs(again - values[0]) > 0.01 * np.ptp(values):
            return (
                f"A second run at {rates[0]:g} fps gives {again:.8g}: it is random, or keeps "
                "something from one run to the next. Start each run from the same state and seed."
            )
        return _damping(_Trial(result), rates) or _from_the_limit(_Trial(result), rates, values)
