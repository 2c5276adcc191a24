"""One run, its error, and the step that a given error allows."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from pykine._boundary import carried
from pykine._boundary.kernel import DIVERGED, OK, STEP_LIMIT, Kernel, Named, Report
from pykine._boundary.messages import SimulationWarning, warn
from pykine._boundary.options import choose, flag
from pykine._boundary.parameter import Parameter
from pykine._boundary.physical import DT
from pykine._boundary.unit_names import FieldUnits
from pykine._methods import method_code
from pykine._result import Result
from pykine.convergence._cases import BuiltInCase
from pykine.convergence._runner import Runner, steps_for
from pykine.convergence._study import Study, measure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from pykine._types import Values
    from pykine.convergence._forms import Form, Stepper
    from pykine.convergence._problem import ProblemLike

__tracebackhide__ = True

_TOLERANCE = Parameter("tolerance", "", "positive")
_DIVERGED = "diverged, giving NaN. Use a smaller dt, or ask diagnose() about the stepper."
_TOO_LONG = "needed more than max_steps, giving NaN. Ask for less accuracy, or raise max_steps."
_ERROR = Kernel(
    "problem_error",
    cost=5e-3,
    reports={
        DIVERGED: Report(SimulationWarning, _DIVERGED),
        STEP_LIMIT: Report(SimulationWarning, _TOO_LONG),
    },
)


@dataclass(frozen=True, repr=False, eq=False)
class Solution(Result):
    """One run beside the true solution. `solve` returns one.

    Attributes
    ----------
    t : ndarray
        The times, in s, from 0 to the problem's ``t_end``.
    y, reference : ndarray
        The stepper's states and the true ones. Time is the last axis: ``y[0]`` is the first
        position at every time. ``reference`` is None if it was not asked for.

    Examples
    --------
    >>> pk.convergence.solve("rk4", 0.5, problem="oscillator").y.shape
    (2, 17)
    """

    t: np.ndarray
    y: np.ndarray
    reference: np.ndarray | Any  # None only on request, so that no other caller must check

    _si_units = FieldUnits(t="s")

    def _columns(self) -> dict[str, Any]:
        columns = {"t": self.t}
        for name, rows in (("y", self.y), ("reference", self.reference)):
            columns |= {f"{name}[{i}]": row for i, row in enumerate(() if rows is None else rows)}
        return columns

    def plot(self, ax: Axes | None = None, *, kind: Literal["time", "phase"] = "time") -> Axes:
        """Draw the run, with the true curve if there is one.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. The default is a new figure.
        kind : {"time", "phase"}
            Each number of the state against time; or ``y[1]`` against ``y[0]``, which is velocity
            against position in one dimension, and the path in two.

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> ax = pk.convergence.solve("explicit_euler", 0.25, problem="oscillator").plot()
        """
        from pykine.convergence._plots import plot_phase, plot_solution

        if choose("kind", kind, ("time", "phase")) and len(self.y) < 2:
            raise ValueError("kind='phase' needs a state of two or more numbers. Use kind='time'.")
        return (plot_phase if kind == "phase" else plot_solution)(self, ax)


def stored_run(runner: Runner, dt: object, t_end: float, max_steps: object) -> np.ndarray:
    """Return the states of a run at the user's ``dt``, NaN from where it overflows."""
    states = runner.run(runner.steps_within(t_end, DT.scalar(dt), max_steps), t_end).states
    states[np.logical_or.accumulate(~np.isfinite(states).all(axis=1))] = np.nan
    return states


def warn_if_diverged(t: np.ndarray, values: np.ndarray) -> None:
    if np.isnan(values[-1]):
        warn(f"At t = {t[np.argmax(np.isnan(values))]:.4g} the run {_DIVERGED}", SimulationWarning)


def solve(
    stepper: Stepper,
    dt: float,
    *,
    problem: ProblemLike | None = None,
    form: Form = "ode",
    max_steps: int | None = None,
    reference: bool = True,
) -> Solution:
    """Run a stepper once, and keep every state beside the true one.

    Parameters
    ----------
    stepper : str or callable
        A name from `METHODS`, or your function.
    dt : float
        One step size, in s. It shrinks, if need be, to divide the problem's ``t_end``.
    problem, form
        As in `study`.
    max_steps : int, optional
        As in `error`. A longer run is refused.
    reference : bool
        Whether to find the true states too. A long chaotic run has none that can be trusted.

    Returns
    -------
    Solution

    Examples
    --------
    >>> run = pk.convergence.solve("rk4", 0.1, problem="oscillator")
    >>> np.allclose(run.y[0], np.cos(run.t), atol=1e-5)
    True
    """
    before = carried.log.counts
    runner, reference = Runner.of(stepper, problem, form), flag("reference", reference)
    t_end = runner.case.t_end
    states = stored_run(runner, dt, t_end, max_steps)
    t = np.linspace(0, t_end, len(states))
    warn_if_diverged(t, states[:, 0])
    true = runner.case.reference(t.size - 1, t_end).T.copy() if reference else None
    return Solution(t, states.T, true)._with_units(before)


def _error_at(runner: Runner, limit: int, dt: float) -> tuple[float, int]:
    if math.isnan(dt):
        return math.nan, OK
    steps = steps_for(runner.case.t_end, dt)
    if steps > limit:
        return math.nan, STEP_LIMIT
    value = runner.error(steps)[0]
    return value, DIVERGED if math.isnan(value) else OK


def error(
    stepper: Stepper,
    dt: ArrayLike,
    *,
    problem: ProblemLike | None = None,
    form: Form = "ode",
    max_steps: int | None = None,
) -> Values:
    """Find a run's largest error, over all its steps and the whole state.

    Parameters
    ----------
    stepper : str or callable
        A name from `METHODS`, or your function.
    dt : array_like
        Step sizes, in s. Each shrinks, if need be, to divide the problem's ``t_end``.
    problem, form
        As in `study`.
    max_steps : int, optional
        The longest run allowed. The default is 10,000,000 steps for a built-in method on a
        built-in problem, and 1,000,000 where each step calls Python.

    Returns
    -------
    float or array
        In the state's units. A run that overflows or is too long gives NaN, with a
        `SimulationWarning`.

    Examples
    --------
    >>> coarse, fine = pk.convergence.error("rk4", [0.02, 0.01])
    >>> round(coarse / fine)
    16
    """
    runner = Runner.of(stepper, problem, form)
    case, limit = runner.case, runner.step_limit(max_steps)
    if isinstance(stepper, str) and isinstance(case, BuiltInCase):
        run = {"t_end": case.t_end, "problem": case.code, "method": method_code(stepper)}
        return _ERROR(run | {"dt": DT(dt), "max_steps": limit})["error"]
    return for_each(partial(_error_at, runner, limit), DT(dt))


def for_each(function: Callable[[float], tuple[float, int]], values: Any) -> Any:
    """Run a function that gives a number and a status on each value, in its own kind of array."""
    return _ERROR.call_each(partial(_as_element, function), {"dt": values})["error"]


def _as_element(function: Callable[[float], tuple[float, int]], element: Named) -> Named:
    return dict(zip(("error", "status"), function(element["dt"]), strict=True))


def _largest_step(runner: Runner, study: Study, limit: int, tolerance: float) -> tuple[float, int]:
    if math.isnan(tolerance):
        return math.nan, OK
    t_end = runner.case.t_end
    error_of = cache(lambda steps: runner.error(steps)[0])
    # Bracket the answer between a count of steps that fails and one that passes.
    counts = [round(t_end / dt) for dt in study.dt.tolist()]
    passing = [n for n, error in zip(counts, study.error, strict=True) if error <= tolerance]
    if passing:
        high = passing[0]
        low = high // 2 if high > counts[0] else runner.short_run - 1
    elif study.verdict != "converges" or tolerance < study.round_off[-1]:
        return math.nan, OK
    else:
        low = high = counts[-1]
        while not error_of(high) <= tolerance:
            if high > low and not error_of(high) < error_of(low):  # round-off has taken over
                return math.nan, OK
            needed = high * (error_of(high) / tolerance) ** (1 / study.order)
            if high >= limit or needed > 1.1 * limit:
                return math.nan, STEP_LIMIT
            low, high = high, min(math.ceil(1.01 * needed), limit)

    # The power law's guess is mostly right at once. Every third try halves, in case it is not.
    tries = 0
    while high - low > 1:
        tries, middle = tries + 1, (low + high) // 2
        if tries % 3 and study.verdict == "converges":
            guess = math.ceil(high * (error_of(high) / tolerance) ** (1 / study.order))
            middle = min(max(guess, low + 1), high - 1)
        low, high = (low, middle) if error_of(middle) <= tolerance else (middle, high)
    return (t_end / high, OK) if high <= limit else (math.nan, STEP_LIMIT)


def max_step(
    stepper: Stepper,
    tolerance: ArrayLike,
    *,
    problem: ProblemLike | None = None,
    form: Form = "ode",
    max_steps: int | None = None,
) -> Values:
    """Find the largest ``dt`` whose `error` meets a tolerance.

    Parameters
    ----------
    stepper : str or callable
        A name from `METHODS`, or your function.
    tolerance : array_like
        The error allowed, in the state's units.
    problem, form
        As in `study`.
    max_steps : int, optional
        As in `error`.

    Returns
    -------
    float or array
        A step, in s, that divides the problem's ``t_end``; with one step fewer, the run fails.
        NaN if no step will do, because the stepper stalls or the tolerance is within round-off.
        A solver always gets at least 16 steps.

    Examples
    --------
    >>> dt = pk.convergence.max_step("verlet", 1e-4)
    >>> pk.convergence.error("verlet", dt) <= 1e-4 < pk.convergence.error("verlet", 1.01 * dt)
    True
    """
    runner = Runner.of(stepper, problem, form)
    checked, limit = _TOLERANCE(tolerance), runner.step_limit(max_steps)
    return for_each(partial(_largest_step, runner, measure(runner), limit), checked)
