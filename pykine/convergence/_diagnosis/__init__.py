"""What a stepper is, and what experiments show to be wrong with it, in plain words."""

from __future__ import annotations

import math
import textwrap
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pykine._boundary.quiet import quietly
from pykine._result import Result
from pykine.convergence._diagnosis._cause import Inquiry
from pykine.convergence._examination import Examination, examine
from pykine.convergence._runner import Runner
from pykine.convergence._study import Study, outcome

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from pykine.convergence._energy import Trend
    from pykine.convergence._forms import Form, Stepper
    from pykine.convergence._problem import ProblemLike
    from pykine.convergence._verdict import Verdict

__tracebackhide__ = True


@dataclass(frozen=True, repr=False, eq=False)
class Diagnosis(Result):
    """What `diagnose` found.

    Attributes
    ----------
    order, verdict, study
        As in `Study`, and the study itself: on the problem where the stepper did worst.
    method : str or None
        The built-in method that gives the same states, to round-off.
    trend : str
        As in `Energy`, on the oscillator at omega*dt = 0.25.
    drag_order : float
        The order under quadratic drag; NaN if it does not converge there, or cannot run.
    cause : str
        A fault that an experiment has confirmed; or else what was measured.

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
        drag = "no order" if math.isnan(self.drag_order) else f"order {self.drag_order:.2f}"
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
        """Draw the study behind the verdict, as `Study.plot` does."""
        return self.study.plot(ax)


def diagnosis_of(found: Examination, meant: int = 0) -> Diagnosis:
    """Explain an examination. ``meant`` is the order that its author was after, if known."""
    with quietly():
        asked, study = Inquiry(found, meant), found.study
        cause = asked.cause()
    order, verdict = study.order, study.verdict
    return Diagnosis(order, verdict, asked.method, asked.trend, asked.drag_order, cause, study)


def diagnose(step: Stepper, *, problem: ProblemLike | None = None, form: Form = "ode") -> Diagnosis:
    """Examine a stepper, and say in words what is wrong with it, if anything.

    A cause is stated only when an experiment has confirmed it. Otherwise it says what it measured.

    Parameters
    ----------
    step : str or callable
        Your function, or a name from `METHODS`.
    problem, form
        As in `assert_order`: with no problem, a stepper that takes vectors also flies an orbit.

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
    return diagnosis_of(examine(Runner.of(step, problem, form), problem is None))
