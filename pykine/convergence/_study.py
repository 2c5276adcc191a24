"""How a stepper's error falls with its step."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from pykine._boundary import carried
from pykine._boundary.options import refuse_unused
from pykine._boundary.physical import DT
from pykine._boundary.unit_names import FieldUnits
from pykine._result import Result
from pykine.convergence._cases import UsersCase
from pykine.convergence._ladder import MOST_STEPS_PAST_SUBSTEPS, Ladder
from pykine.convergence._runner import Runner
from pykine.convergence._verdict import (
    Finding,
    Verdict,
    fault_at_small_steps,
    lower_order_at_the_start,
    slopes,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from pykine.convergence._forms import Form, Stepper
    from pykine.convergence._problem import ProblemLike

__tracebackhide__ = True

# The longest run of a study. Work is counted, never timed, so a verdict is the same anywhere.
_MOST_STEPS = 2048
QUICK_STUDY = 256  # steps, in one that only backs up another
IN_FLOAT32 = "It works in float32, so only errors above float32's round-off count."


@dataclass(frozen=True, repr=False, eq=False)
class Study(Result):
    """A stepper's error at falling step sizes, and what that shows. `study` returns one.

    Attributes
    ----------
    name, problem : str
        What was run, and on what.
    verdict : str
        ``"converges"``; ``"exact"`` (round-off at every step size); ``"stalls"`` (the error stops
        falling well above round-off); ``"diverges"``; or ``"unclear"`` (the slopes never settle).
    order : float
        The slope of log(error) against log(dt). NaN unless it converges.
    reason : str
        The evidence for the verdict, in a sentence.
    dt, error : ndarray
        The steps, largest first, and each run's largest error; NaN if it overflowed.
    evaluations : ndarray
        How often each run asked for the force.
    round_off : ndarray
        The error that rounding alone could explain. No order is read from errors below it.

    Examples
    --------
    >>> pk.convergence.study("midpoint", problem="vacuum").verdict
    'exact'
    """

    name: str
    problem: str
    verdict: Verdict
    order: float
    reason: str
    dt: np.ndarray
    error: np.ndarray
    evaluations: np.ndarray
    round_off: np.ndarray = field(repr=False)

    _si_units = FieldUnits(dt="s")

    def _columns(self) -> dict[str, Any]:
        usable = np.where(self.error > self.round_off, self.error, np.nan)
        slope = np.append(np.nan, slopes(self.dt, usable))
        return {"dt": self.dt, "error": self.error, "slope": slope, "evaluations": self.evaluations}

    def __repr__(self) -> str:
        lines = [
            f"{self.name} on {self.problem}: {outcome(self.verdict, self.order)}. {self.reason}"
        ]
        lines.append(f"{'dt':>12}{'error':>12}{'slope':>11}{'evaluations':>13}")
        rows = zip(*self._columns().values(), self.round_off, strict=True)
        for dt, error, slope, evaluations, round_off in rows:
            shown = "round-off" if error <= round_off else f"{slope:.2f}".replace("nan", "")
            lines.append(f"{dt:12.4g}{error:12.3e}{shown:>11}{evaluations:13,}")
        return "\n".join(lines)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw error against step on log axes, with a slope guide and the round-off floor.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. The default is a new figure.

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> pk.convergence.study("rk4").plot().get_xscale()
        'log'
        """
        from pykine.convergence._plots import plot_orders

        return plot_orders([self], ax)


def outcome(verdict: str, order: float) -> str:
    return f"converges at order {order:.2f}" if verdict == "converges" else verdict


def least_order(study: Study) -> float:
    """Return the order, or else the last slope above round-off. It is 0 for a failure."""
    if study.verdict != "unclear":
        return {"converges": study.order, "exact": math.inf}.get(study.verdict, 0.0)
    clear = study.error > 4 * study.round_off
    found = slopes(study.dt[clear], study.error[clear])
    return float(found[-1]) if found.size else math.inf if reaches_round_off(study) else 0.0


def reaches_round_off(study: Study) -> bool:
    return bool(study.error[-1] <= study.round_off[-1])


def _study_of(ladder: Ladder, finding: Finding) -> Study:
    if ladder.failure:
        raise ladder.failure
    return Study(
        ladder.runner.name,
        ladder.case.name,
        finding.verdict,
        finding.order,
        finding.reason + (f" {IN_FLOAT32}" if ladder.case.in_float32 else ""),
        ladder.dt,
        np.array(ladder.errors),
        np.array(ladder.evaluations),
        ladder.case.round_off(np.array(ladder.steps)),
    )


def _wants_more(finding: Finding, patient: bool) -> bool:
    if finding.verdict == "converges":
        return abs(finding.order - round(finding.order)) > 0.08
    return finding.verdict == "unclear" or (patient and finding.verdict != "exact")


def measure(runner: Runner, most_steps: int = _MOST_STEPS) -> Study:
    """Study a stepper at step sizes of pykine's own choosing."""
    ladder = Ladder(runner)
    runner, is_quick = ladder.runner, most_steps < _MOST_STEPS
    while ladder.refine(most_steps * (4 if runner.in_engine else 1)):
        pass
    is_users = isinstance(runner.case, UsersCase)
    most_steps *= 32 if is_users else 4
    if ladder.takes_substeps:
        most_steps = max(most_steps, MOST_STEPS_PAST_SUBSTEPS)
    # A failure may only mean large steps: on the user's problem, which can be long or stiff, and
    # for a stepper whose error cannot fall until dt is below its own sub-step.
    patient = is_users or ladder.takes_substeps
    while _wants_more(finding := ladder.finding(), patient) and ladder.refine(most_steps):
        pass

    while finding.verdict == "unclear" and runner.form != "solver" and ladder.is_too_accurate:
        ladder.add(ladder.steps[0] // 2)
        finding, ladder.failure = ladder.finding(), None

    if is_users and finding.verdict == "stalls" and ladder.errors[-1] > 0.1 * runner.case.size:
        finding = Finding(
            "unclear", "The error is still about as large as the solution. Try a shorter t_end."
        )
    has_formula = isinstance(runner.case, UsersCase) and runner.case.problem.exact is not None
    if has_formula and finding.verdict in ("stalls", "unclear"):
        finding = finding._replace(reason=finding.reason + " Check that exact(t) is right, too.")
    if finding.verdict in ("converges", "unclear") and not isinstance(runner.stepper, str):
        order = 0.0 if math.isnan(finding.order) else finding.order
        finding = fault_at_small_steps(runner, ladder.dt[-1], ladder.errors[-1], order) or finding
    apparent = finding.order
    if finding.verdict == "unclear" and reaches_round_off(study := _study_of(ladder, finding)):
        apparent = least_order(study)
    if 1.5 < apparent < math.inf and not is_quick:
        finding = lower_order_at_the_start(runner, apparent) or finding
    return _study_of(ladder, finding)


def check_steps(dt: ArrayLike | None, max_steps: int | None) -> list[float]:
    if dt is None:
        refuse_unused("without dt, for a study then limits its own work", max_steps=max_steps)
        return []
    sizes = DT.table(dt)
    if sizes.size == 0 or np.isnan(sizes).any():
        raise ValueError("dt must hold at least one step size, and no NaN.")
    return list(sizes.tolist())


def measure_at(runner: Runner, dt: ArrayLike | None, max_steps: int | None) -> Study:
    """Study a stepper at the user's step sizes, if there are any."""
    if not (sizes := check_steps(dt, max_steps)):
        return measure(runner)
    ladder, t_end = Ladder(runner), runner.case.t_end
    for steps in sorted({runner.steps_within(t_end, size, max_steps) for size in sizes}):
        ladder.add(steps)
    return _study_of(ladder, ladder.finding())


def study(
    stepper: Stepper,
    *,
    problem: ProblemLike | None = None,
    dt: ArrayLike | None = None,
    form: Form = "ode",
    max_steps: int | None = None,
) -> Study:
    """Measure a stepper's order of convergence.

    The step is halved until the error reaches round-off or a run has some thousands of steps.
    Below that, the start of a run is checked at steps down to about 1e-12.

    Parameters
    ----------
    stepper : str or callable
        A name from `METHODS`, or your function.
    problem : str or Problem, optional
        The default is ``"pendulum"`` for the game form, and ``"driven"`` otherwise. A stepper for
        one plain number gets an equation of that kind.
    dt : 1-D array_like, optional
        Step sizes of your own, in s. Each shrinks, if need be, to divide the problem's ``t_end``.
        The verdict then rests on these alone.
    form : {"ode", "game", "solver"}
        How your function is called: see `pykine.convergence`.
    max_steps : int, optional
        With ``dt``, the longest run allowed, as in `error`.

    Returns
    -------
    Study

    Examples
    --------
    >>> def step(f, t, y, dt):
    ...     return y + dt * f(t + dt / 2, y + dt / 2 * f(t, y))
    >>> result = pk.convergence.study(step)
    >>> result.verdict, round(result.order, 1)
    ('converges', 2.0)
    """
    before = carried.log.counts
    return measure_at(Runner.of(stepper, problem, form), dt, max_steps)._with_units(before)
