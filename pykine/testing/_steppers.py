"""Assertions about an integrator."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING

from pykine._boundary.options import flag, whole_number
from pykine.convergence._diagnosis import diagnosis_of
from pykine.convergence._energy import STANDARD_DT, follow_energy
from pykine.convergence._examination import Examination, examine
from pykine.convergence._forms import StepperError
from pykine.convergence._runner import Runner
from pykine.convergence._study import IN_FLOAT32, least_order, outcome, reaches_round_off

if TYPE_CHECKING:
    from pykine.convergence._forms import Form, Stepper
    from pykine.convergence._problem import ProblemLike

__tracebackhide__ = True  # pytest then ends its traceback at the user's line

_ENERGY_DT = {"oscillator": STANDARD_DT, "pendulum": STANDARD_DT, "orbit": 0.1}
_ENERGY_STEPS = 2500  # on any other problem


def shortfall(found: Examination, order: int, at_least: bool) -> str | None:
    """Say how a stepper misses this order, or return None if it has it."""
    study = found.study
    allowed = 0.15 if order <= (2 if IN_FLOAT32 in study.reason else 4) else 0.35
    should = f"{study.name} should converge at order {order}{' or more' * at_least}, but"
    has_shown = study.verdict == "converges" or reaches_round_off(study)
    if abs(study.order - order) <= allowed or (
        at_least and has_shown and least_order(study) >= order - allowed
    ):
        return found.fault and f"{should} it does not step by the time that it is given."
    does = {
        "exact": "it is exact on this problem. Choose a harder one, such as the default",
        "unclear": "its order is unclear",
    }.get(study.verdict, f"it {outcome(study.verdict, study.order)}")
    return f"{should} {does}{'' if study is found.first else f' on {study.problem}'}."


def assert_order(
    step: Stepper,
    order: int,
    *,
    problem: ProblemLike | None = None,
    form: Form = "ode",
    at_least: bool = False,
    positions_only: bool = False,
) -> None:
    """Assert that a stepper converges at this order, neither lower nor higher.

    It also fails if it caps ``dt``, or takes a step too many or too few.

    Parameters
    ----------
    step : callable or str
        Your function, or a name from `METHODS`.
    order : int
        The measured order must be within 0.15 of it, or 0.35 from order 5 up.
    problem : str or Problem, optional
        The default is ``"pendulum"`` for the game form, and ``"driven"`` otherwise. A stepper that
        takes vectors must then keep its order on ``"orbit"`` too.
    form : {"ode", "game", "solver"}
        How your function is called: see `pykine.convergence`.
    at_least : bool
        Whether a higher order passes too.
    positions_only : bool
        Whether to leave the velocities out of the error, as for a leapfrog that keeps them half a
        step apart. The default problem is then ``"pendulum"`` in every form.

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
    at_least, positions_only = flag("at_least", at_least), flag("positions_only", positions_only)
    try:
        found = examine(Runner.of(step, problem, form, positions_only), problem is None)
    except StepperError as error:
        raise AssertionError(str(error)) from None
    if headline := shortfall(found, order, at_least):
        raise AssertionError(f"{headline}\n\n{found.study!r}\n\n{diagnosis_of(found, order)!r}")


def assert_energy_bounded(
    step: Stepper, *, problem: ProblemLike = "oscillator", form: Form = "ode"
) -> None:
    """Assert that a stepper neither gains nor loses energy in a frictionless motion.

    The energy may wobble, but not drift. A stepper that does nothing passes too, so use this
    beside `assert_order`.

    Parameters
    ----------
    step : callable or str
        Your function, or a name from `METHODS`.
    problem : str or Problem
        ``"oscillator"`` and ``"pendulum"`` run for 250 s at dt = 0.25, and ``"orbit"`` at 0.1. A
        `Problem` with ``energy=`` gets 2,500 steps to its ``t_end``: make that some 40 cycles.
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
        runner = Runner.of(step, "oscillator" if problem is None else problem, form)
        name = runner.case.name
        dt = _ENERGY_DT.get(name, runner.case.t_end / _ENERGY_STEPS)
        run = follow_energy(runner, dt)
    except StepperError as error:
        raise AssertionError(str(error)) from None
    if run.trend == "bounded":
        return
    every, start = (run.t.size - 1) // 5, run.energy[0]
    shown = run.energy[::every] / (start if start > 0 else 1)
    table = "\n".join(f"{t:8.4g}{e:18.10g}" for t, e in zip(run.t[::every], shown, strict=True))
    table = f"{'t':>8}{'energy / start' if start > 0 else 'energy':>18}\n{table}"
    where = f"{name} at dt = {dt:.3g}"
    if name == "oscillator":
        where = f"a frictionless oscillator at omega*dt = {dt}"
    if run.trend == "unclear":
        raise AssertionError(
            f"The run of {run.name} on {where} is too short to tell a drift from a wobble. Give "
            f"the problem a t_end of some 40 cycles.\n\n{table}"
        )
    found = "gives NaN or infinity" if "nan" in table else f"{run.trend} energy"
    advice = textwrap.fill(
        "A method can be right and still drift, as explicit Runge-Kutta methods do. A symplectic "
        "one, such as semi-implicit Euler or Verlet, does not.",
        88,
    )
    try:
        diagnosis = repr(diagnosis_of(examine(Runner.of(step, None, form), True)))
    except Exception as error:  # which must not hide the failure that is being reported
        diagnosis = f"On pykine's default problem it raises {error!r}."
    raise AssertionError(f"{run.name} {found} on {where}.\n\n{table}\n\n{diagnosis}\n\n{advice}")
