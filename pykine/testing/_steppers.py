"""Assertions about an integrator."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

from pykine._boundary.options import whole_number
from pykine.convergence._diagnosis import diagnosis_of
from pykine.convergence._energy import STANDARD_DT, follow_energy
from pykine.convergence._forms import StepperError
from pykine.convergence._runner import Runner
from pykine.convergence._study import Study, measure, outcome

if TYPE_CHECKING:
    from pykine.convergence._forms import Form, Stepper
    from pykine.convergence._problem import ProblemLike

__tracebackhide__ = True  # pytest then ends its traceback at the user's line


def _diagnosis(step: Stepper, form: Form, study: Study | None = None) -> str:
    try:
        return repr(diagnosis_of(Runner.of(step, None, form), study))
    except Exception as error:  # which must not hide the failure that is being reported
        return f"There is no diagnosis, as it does not run on pykine's own problems: {error!r}"


def assert_order(
    step: Stepper, order: int, *, problem: ProblemLike | None = None, form: Form = "ode"
) -> None:
    """Assert that a stepper converges at this order, neither lower nor higher.

    Parameters
    ----------
    step : callable or str
        Your function, or a name from `METHODS`.
    order : int
        The measured order must be within 0.15 of it, or 0.35 from order 5 up.
    problem : str or Problem, optional
        The default is ``"pendulum"`` for the game form, and ``"driven"`` otherwise.
    form : {"ode", "game", "solver"}
        How your function is called: see `pykine.convergence`.

    Raises
    ------
    AssertionError
        With the table of steps and errors, and the diagnosis.

    Examples
    --------
    >>> def step(position, velocity, acceleration, dt):
    ...     velocity += acceleration(position, velocity) * dt
    ...     return position + velocity * dt, velocity
    >>> pk.testing.assert_order(step, 1, form="game")
    """
    order = whole_number("order", order, least=1)
    try:
        study = measure(Runner.of(step, problem, form))
    except StepperError as error:
        raise AssertionError(str(error)) from None
    if abs(study.order - order) <= (0.15 if order <= 4 else 0.35):
        return
    found = {
        "exact": "it is exact on this problem. Choose a harder one, such as the default",
        "unclear": "its order is unclear",
    }.get(study.verdict, f"it {outcome(study.verdict, study.order)}")
    raise AssertionError(
        f"{study.name} should converge at order {order}, but {found}.\n\n{study!r}\n\n"
        + _diagnosis(step, form, study if problem is None else None)
    )


def assert_energy_bounded(step: Stepper, *, form: Form = "ode") -> None:
    """Assert that a stepper neither gains nor loses energy on a frictionless oscillator.

    The run has 1,000 steps at omega*dt = 0.25. The energy may wobble, but not drift. A stepper
    that does nothing passes too, so use this beside `assert_order`.

    Parameters
    ----------
    step : callable or str
        Your function, or a name from `METHODS`.
    form : {"ode", "game", "solver"}
        How your function is called: see `pykine.convergence`.

    Raises
    ------
    AssertionError
        With the energy along the run, and the diagnosis.

    Examples
    --------
    >>> pk.testing.assert_energy_bounded("verlet")
    """
    try:
        run = follow_energy(Runner.of(step, "oscillator", form))
    except StepperError as error:
        raise AssertionError(str(error)) from None
    if run.trend == "bounded":
        return
    every = (run.t.size - 1) // 5
    rows = zip(run.t[::every], run.energy[::every] / run.energy[0], strict=True)
    table = "\n".join(f"{t:8.4g}{share:18.10g}" for t, share in rows)
    found = "gives NaN or infinity" if "nan" in table else f"{run.trend} energy"
    advice = textwrap.fill(
        "A method can be right and still drift, as explicit Runge-Kutta methods do. A symplectic "
        "one, such as semi-implicit Euler or Verlet, does not.",
        88,
    )
    raise AssertionError(
        f"{run.name} {found} on a frictionless oscillator at omega*dt = {STANDARD_DT}.\n\n"
        f"{'t':>8}{'energy / start':>18}\n{table}\n\n{_diagnosis(step, form)}\n\n{advice}"
    )
