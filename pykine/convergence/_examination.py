"""All that a verdict on a stepper rests on: its study, harder problems, and its count of time."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from pykine._boundary.quiet import quietly
from pykine.convergence._cases import built_in
from pykine.convergence._forms import StepCountError, miscount
from pykine.convergence._precision import at_its_precision
from pykine.convergence._runner import FEWEST_STEPS, Runner
from pykine.convergence._study import QUICK_STUDY, Study, least_order, measure, reaches_round_off

__tracebackhide__ = True

_ORBIT_ARC = 2.0  # s; a method that loses energy would later spiral into the centre


class Examination(NamedTuple):
    runner: Runner  # on the problem that was asked for, or the default
    first: Study  # of that runner
    decides: Runner  # the same, or on a problem where it does worse
    study: Study  # of that one
    fault: str | None  # that fails it, whatever its order


def in_the_plane(runner: Runner, problem: str) -> Runner | None:
    """Return the stepper on a problem with two axes, unless it is written for one."""
    try:
        flat, span = runner.on(built_in(problem)), runner.short_run / 1024
        pushed = flat.but(slope=lambda t, y: flat.case.slope(t, y) + np.array([0, 0, 1, 1]))
        before, after = (one.run(flat.short_run, span).states[-2:, 2:] for one in (flat, pushed))
    except Exception:
        return None
    # One that knows only y[0] and y[1] also runs, but the force never reaches its velocities.
    response = np.abs(after - before).max(axis=0) / span
    return flat if ((response > 0.01) & (response < 1e4)).all() else None


def _harder_problems(runner: Runner) -> Iterator[Runner]:
    if runner.case.name == "pendulum" and runner.tells_time:
        yield runner.on(built_in("forced"))
    if orbit := in_the_plane(runner, "orbit"):
        yield orbit.but(t_end=_ORBIT_ARC)


def _is_worse(study: Study, than: Study) -> bool:
    if study.verdict == "unclear" and study.error[-1] < 1e4 * study.round_off[-1]:
        return False  # slopes wander before they reach round-off, in the best of methods
    return least_order(study) < min(least_order(than), 8) - 0.6


def _time_covered(runner: Runner, steps: int, span: float) -> float:
    """Let the state drift at a rate of 1, and see how far it gets. NaN if it does not run."""
    size = runner.case.y0.size
    n = size // 2 if runner.case.is_mechanical else size
    y0 = (np.arange(size) >= n).astype(float)
    drifting = runner.but(y0=y0, slope=lambda t, y: np.r_[y[n:], 0 * y[n:]] if n < size else y0 + 1)
    try:
        states = drifting.run(steps, span).states
    except StepCountError:
        raise
    except Exception:
        return math.nan
    return float(states[-1, 0]) if states[0, 0] == 0 else math.nan


def _caps_its_step(runner: Runner) -> str | None:
    steps, largest = runner.short_run, runner.case.t_end / FEWEST_STEPS
    sizes = (largest, 0.96875 * largest, largest / 4096)
    cap, again, small = (_time_covered(runner, steps, steps * dt) / steps for dt in sizes)
    if not (small < cap < 0.99 * largest and abs(again / cap - 1) < 1e-5):
        return None
    if not abs(small / sizes[2] - 1) < 1e-5:
        return None
    return (
        f"It caps dt at {cap:.4g}: a longer step moves it only that far, so it runs slow. If a "
        "game needs that cap, put it in the loop that calls the stepper."
    )


def _awkward_counts(span: float) -> list[int]:
    """List counts of steps for which rounding upsets each of the usual ways to end a loop."""
    upsets: tuple[Callable[[int, float], bool], ...] = (
        lambda n, dt: max(itertools.accumulate([dt] * n)) < span,
        lambda n, dt: max(itertools.accumulate([dt] * n)) > span,
        lambda n, dt: span / dt < n,
        lambda n, dt: span / dt > n,
        lambda n, dt: (span + dt) / dt > n + 1,
    )
    counts = range(FEWEST_STEPS + 1, 128)
    firsts = [next((n for n in counts if upset(n, span / n)), 20) for upset in upsets]
    return sorted({FEWEST_STEPS, *firsts})


def _miscounts_steps(runner: Runner) -> str | None:
    """A study's own steps are powers of two, which never round. Try some that do."""
    span = runner.case.t_end
    if runner.form == "solver":
        for steps in _awkward_counts(span):
            extra = _time_covered(runner, steps, span) * steps / span - steps
            if abs(abs(extra) - 1) < 0.005:
                return miscount(round(extra), np.linspace(0, span, steps + 1))
        return None
    exact = 2.0 ** math.floor(math.log2(span / 64))
    if not abs(_time_covered(runner, 1, exact) / exact - 1) < 1e-6:
        return None
    for dt in (span / np.arange(17, 64, 2)).tolist():
        if abs((share := _time_covered(runner, 1, dt) / dt) - 1) > 1e-3:
            return (
                f"A step of {exact:g} covers the right time, but one of {dt:.6g} covers "
                f"{share:.4g} times that. A loop of sub-steps does so if rounding decides its end, "
                "as in `while t < dt: t += h`, or if h does not divide dt. Count them in whole "
                "numbers."
            )
    return None


def examine(runner: Runner, is_default: bool) -> Examination:
    """Study a stepper. On the default problem, harder ones then have their say."""
    first = measure(runner := at_its_precision(runner))
    if isinstance(runner.stepper, str):
        return Examination(runner, first, runner, first, None)
    with quietly():
        try:
            fault = _caps_its_step(runner) or _miscounts_steps(runner)
        except StepCountError as error:
            fault = str(error)
        if is_default and (first.verdict == "converges" or reaches_round_off(first)):
            for harder in _harder_problems(runner):
                if _is_worse(study := measure(harder, QUICK_STUDY), first):
                    return Examination(runner, first, harder, study, fault)
    return Examination(runner, first, runner, first, fault)
