"""What a stepper is, and what is probably wrong with it, in plain words."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from pykine._methods import METHODS
from pykine._result import Result
from pykine.convergence import _clues, _order_clues
from pykine.convergence._cases import built_in
from pykine.convergence._energy import Trend, follow_energy
from pykine.convergence._experiments import coast
from pykine.convergence._runner import FEWEST_STEPS, Runner
from pykine.convergence._study import Study, measure, outcome
from pykine.convergence._verdict import Verdict

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from pykine.convergence._forms import Form, Stepper

__tracebackhide__ = True

_QUICK_STUDY = 256  # steps
_UPDATE_ORDER = (
    "This is explicit Euler: the position moves with the old velocity, so an oscillation gains "
    "energy at any dt. Change the update order: velocity first, then position with the new one."
)


@dataclass(frozen=True, repr=False, eq=False)
class Diagnosis(Result):
    """What `diagnose` found.

    Attributes
    ----------
    order, verdict
        As in `Study`, on the default problem of the stepper's form.
    method : str or None
        The built-in method that gives the same states on that problem, to round-off.
    trend : str
        As in `Energy`, on the oscillator at omega*dt = 0.25.
    drag_order : float
        The order under quadratic drag; NaN if it does not converge there.
    cause : str
        What is probably wrong, or what limits the order, in words.
    study : Study
        The runs behind the verdict.

    Examples
    --------
    >>> pk.convergence.diagnose(lambda f, t, y, dt: y + dt * f(t, y)).method
    'explicit_euler'
    """

    order: float
    verdict: Verdict
    method: str | None
    trend: Trend
    drag_order: float
    cause: str
    study: Study = field(repr=False)

    def __repr__(self) -> str:
        drag = "no order" if np.isnan(self.drag_order) else f"order {self.drag_order:.2f}"
        cause = textwrap.fill(self.cause, 88, initial_indent=" " * 14, subsequent_indent=" " * 14)
        return (
            f"Diagnosis of {self.study.name}\n"
            f"  verdict:    {outcome(self.verdict, self.order)}\n"
            f"  equals:     {self.method or 'no built-in method'}\n"
            f"  energy:     {self.trend}\n"
            f"  under drag: {drag}\n"
            f"  cause:      {cause.lstrip()}"
        )

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the study behind the verdict, as `Study.plot` does.

        Examples
        --------
        >>> ax = pk.convergence.diagnose("heun").plot()
        """
        return self.study.plot(ax)


def _equal_method(runner: Runner) -> str | None:
    states = runner.run(4 * FEWEST_STEPS).states
    for name in METHODS:
        built = Runner(name, "ode", runner.case).run(4 * FEWEST_STEPS).states
        if np.allclose(states, built, rtol=0, atol=1e-11):
            return name
    return None


def _under_drag(runner: Runner) -> Study:
    try:
        thrown = runner.on(built_in("drag"))
        start, after = thrown.run(runner.short_run, 0.25).states[[0, -1]]
        if not np.array_equal(start[2:], after[2:]):  # else it knows of y[0] and y[1] only
            return measure(thrown, _QUICK_STUDY)
    except Exception:  # it ran in one dimension, so that is all that it was written for
        pass
    return measure(runner.on(built_in("coasting")), _QUICK_STUDY)


def _timeless_order(runner: Runner) -> float:
    """Return the order under a force that does not depend on time."""
    return measure(runner.on(built_in("pendulum")), _QUICK_STUDY).order


def _loses_the_time(runner: Runner, study: Study) -> str | None:
    if study.problem != "driven" or np.isnan(_timeless_order(runner)):
        return None
    return (
        "It converges only while the force does not depend on time, so the t passed to f is "
        "wrong. Is it never advanced, or is it dt or the step's index?"
    )


def _why_it_fails(runner: Runner, study: Study) -> str:
    clues = (look(runner) for look in (*_clues.FAULTS, _clues.aliases_an_array))
    clue = next(filter(None, clues), None) or _loses_the_time(runner, study)
    return clue or (
        f"{study.reason} None of the usual mistakes fits. Look for a clamp or a threshold, an axis "
        "that uses another's values, or an iteration whose tolerance is too loose."
    )


def _what_limits_it(runner: Runner, study: Study, drag: Study, method: str | None) -> str:
    order = round(study.order)
    if drag.verdict in ("stalls", "diverges"):
        return "It fails under drag in two dimensions. " + _why_it_fails(runner, drag)
    if fault := _clues.remembers(runner) or _clues.aliases_an_array(runner):
        return fault
    if method == "explicit_euler":
        return _UPDATE_ORDER
    if order == 2 and drag.order < 1.5:
        return _order_clues.STALE_VELOCITY
    if method is not None:
        return f"No fault found: this is {method}, of order {METHODS[method].order}."
    if order == 1 and (why := _order_clues.why_first_order(runner)):
        return why
    if runner.form != "game" and drag.order > order + 0.6 and _timeless_order(runner) > order + 0.6:
        return _order_clues.mistimed_stage(runner)
    if drag.order < order - 0.6:
        return (
            f"It has order {order} only while the force ignores the velocity, as is usual for a "
            f"symplectic method. Under drag it has order {drag.order:.0f}."
        )
    stages = len(coast(runner).calls)
    iterates = study.evaluations[0] != stages * FEWEST_STEPS  # as an implicit method does
    if runner.short_run == 1 and not iterates and max(order, 2) < stages <= 4:
        return (
            f"It has order {order}, but {stages} stages could give order {stages}. If they should, "
            "check the weights, and that each stage is built from the right earlier slope."
        )
    return f"No fault found for a method of order {order}." + _order_clues.slow_start(runner, order)


def diagnosis_of(runner: Runner, study: Study | None = None) -> Diagnosis:
    """Diagnose a stepper on its default problem, whose study may be at hand already."""
    study = study or measure(runner)
    drag, method = _under_drag(runner), _equal_method(runner)
    trend = follow_energy(runner.on(built_in("oscillator"))).trend
    with np.errstate(all="ignore"):
        if study.verdict == "converges":
            cause = _what_limits_it(runner, study, drag, method)
        else:
            cause = _why_it_fails(runner, study)
    return Diagnosis(study.order, study.verdict, method, trend, drag.order, cause, study)


def diagnose(step: Stepper, *, form: Form = "ode") -> Diagnosis:
    """Examine a stepper, and say in words what is probably wrong with it.

    It is run on the default problem, under drag and on the oscillator. Single steps under very
    simple forces then show how it is built. The cause is a likely one, not a proof.

    Parameters
    ----------
    step : str or callable
        Your function, or a name from `METHODS`.
    form : {"ode", "game", "solver"}
        As in `study`.

    Returns
    -------
    Diagnosis

    Examples
    --------
    >>> def step(position, velocity, acceleration, dt):
    ...     velocity += acceleration(position, velocity) * dt
    ...     return position + velocity, velocity
    >>> pk.convergence.diagnose(step, form="game").cause
    'dt is missing from the position update. It should be position += velocity*dt.'
    """
    return diagnosis_of(Runner.of(step, None, form))
