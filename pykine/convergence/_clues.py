"""Each function looks for one kind of mistake, and describes it or returns None."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from pykine.convergence._experiments import GENTLE, V0, X0, coast, near, push, take_step
from pykine.convergence._layout import Layout
from pykine.convergence._runner import FEWEST_STEPS, Runner

_RULES = {"position": "position += velocity*dt", "velocity": "velocity += acceleration*dt"}


def _first_steps(runner: Runner) -> np.ndarray:
    return runner.run(FEWEST_STEPS, runner.case.t_end / 4).states


def gives_nan(runner: Runner) -> str | None:
    if np.isfinite(runner.run(runner.short_run, runner.short_run / 64).states).all():
        return None
    return (
        "It returns NaN or infinity in its very first steps. Look for a division by zero, the "
        "root or logarithm of a negative number, or an array that is never filled."
    )


def remembers(runner: Runner) -> str | None:
    first = _first_steps(runner)
    runner.run(runner.short_run, runner.short_run / 64)  # leaves it something else to remember
    if np.allclose(first, _first_steps(runner), 1e-9, 1e-12, equal_nan=True):
        return None
    return (
        "The same input gives a different result the second time: it is random, or keeps "
        "something from one run to the next, such as the last force. Write a multistep method "
        "in form='solver'."
    )


def misplaces_a_row(runner: Runner) -> str | None:
    states = _first_steps(runner)
    if not np.allclose(states[0], runner.case.y0, rtol=1e-3):
        if (states == states[-1]).all():
            return "All its rows are one array, which `y += ...` changes in place. Store y.copy()."
        return "Its first row is not y0. Row i must hold the state at t[i], from the start on."
    if states[-2].any() and not states[-1].any():
        return "Its last row is never filled: the loop stops one step early."
    return None


def is_unstable(runner: Runner) -> str | None:
    if runner.form != "solver":
        return None
    # Over the same short time, more steps must not magnify what is only round-off.
    few, many = (
        np.abs(runner.run(steps, 1e-3).states - runner.case.y0).max() for steps in (8, 128)
    )
    if few > 0.01 or many < 1:
        return None
    return (
        "It is unstable: a small error grows by some factor in every step, however small dt is. "
        "Check the coefficients of the earlier states."
    )


def mixes_axes(runner: Runner) -> str | None:
    if runner.layout.copies == 1:
        return None
    first, *others = runner.layout.copies_in(runner.raw_run(runner.short_run, 0.25).states[-1])
    if np.allclose(others, first, 1e-9, 1e-12, equal_nan=True):
        return None
    return "It treats the axes differently. Look for an axis that uses another's values."


def loses_digits(runner: Runner) -> str | None:
    states = _first_steps(runner)[1:]
    # A number that never changes, or changes by round amounts, says nothing about its storage.
    moving = states[:, (np.abs(states) < 1e6).all(axis=0) & (np.diff(states, 2, 0) != 0).any(0)]
    if (moving.astype(np.float32) == moving).all(axis=0).any():
        return (
            "It holds the state in float32, or a narrower type. With 7 digits, a small step's "
            "change is lost in rounding. Use float64."
        )
    for decimals in range(11):
        if (moving.round(decimals) == moving).all(axis=0).any():
            return f"It rounds the state to {decimals} decimals. Round only what you print."
    return None


def _scaling(change: Callable[[float], float], what: str) -> str | None:
    """Describe how ``change(dt)``, which should equal dt, differs from it."""
    dt, rule = 0.125, _RULES[what]
    whole, half = change(dt), change(dt / 2)
    if not math.isfinite(whole + half) or (near(whole / dt, 1) and near(half / dt, 0.5)):
        return None
    if whole == half == 0:
        return f"The {what} never changes. It needs {rule}, and must return the new value."
    if near(whole, half):
        if near(whole, 1):
            return f"dt is missing from the {what} update. It should be {rule}."
        return (
            f"The {what} update ignores dt and always takes a step of {whole:.4g}: dt is "
            "hard-coded or capped there, or missing from the update. Use the dt that is passed in."
        )
    if near(half, 2 * whole):
        return f"The {what} update divides by dt where it should multiply: {rule}."
    if near(whole, 4 * half):
        return f"The {what} update multiplies by dt twice. It should be {rule}."
    if not near(whole, 2 * half):
        return (
            f"The {what}'s change is not proportional to dt. Is dt missing from one of its terms, "
            "or is it clamped?"
        )
    if near(whole / dt, -1):
        return f"The {what} update has its sign reversed. It should be {rule}."
    return (
        f"The weights of the {what} update sum to {whole / dt:.9g}, not to one, so each step "
        "covers the wrong length of time. Check the weights and their divisor."
    )


def adds_a_force(runner: Runner) -> str | None:
    whole, half = coast(runner), coast(runner, 0.0625)
    if not abs(whole.dv) > 1e-12:
        return None
    if whole.dv == -whole.v:
        return "The velocity is overwritten, not added to. It should be " + _RULES["velocity"] + "."
    if near(whole.dv / whole.v, half.dv / half.v):
        return (
            f"With no force, each step still multiplies the velocity by "
            f"{1 + whole.dv / whole.v:.9g}, whatever dt is. Damping per frame depends on the frame "
            "rate: put drag in the acceleration."
        )
    if whole.dv > 0:
        return (
            "With no force, it still speeds up. If the stepper adds a drag of its own, the drag's "
            "sign is reversed. All forces belong in the function that it is given."
        )
    return (
        "With no force, the velocity still changes: the stepper adds a gravity or drag of its "
        "own. All forces belong in the function that it is given."
    )


def swaps_results(runner: Runner) -> str | None:
    step = coast(runner)
    if runner.short_run == 1 and near(X0 + step.dx, V0) and near(V0 + step.dv, X0 + V0 * step.dt):
        return "It returns the velocity first. The position comes first, then the velocity."
    return None


def scales_position_wrongly(runner: Runner) -> str | None:
    return _scaling(lambda dt: coast(runner, dt).dx / V0, "position")


def scales_velocity_wrongly(runner: Runner) -> str | None:
    return _scaling(lambda dt: push(runner, dt).dv, "velocity")


def misplaces_the_force(runner: Runner) -> str | None:
    """Even at a tiny dt, the force must be taken near the body, and move it by little."""
    dt = 2.0**-20
    step = coast(runner, dt)
    _, x, v = np.array(step.calls).reshape(-1, 3).T
    if np.isclose(v, -V0).any():
        return "It takes the force at minus the velocity, so the drag's sign is reversed."
    if (np.isclose(x, V0) & np.isclose(v, X0)).any():
        return "It swaps the force's arguments. The position comes first, then the velocity."
    if x.size and np.isclose(v, 0).all():
        return "It takes the force at zero velocity, so it leaves out any drag."
    pushed = push(runner, dt)
    if any(abs(x - X0) + abs(v - V0) > 0.01 for _, x, v in step.calls + pushed.calls):
        return (
            "A stage takes the force far from the body, however small the step: dt is missing "
            "from that stage, as in y + k1/2 for y + dt*k1/2."
        )
    if abs(pushed.dx - pushed.v * dt) > 0.01 * dt:
        return "A dt is missing from the acceleration's term in the position update: a*dt**2/2."
    return None


def reverses_drag(runner: Runner) -> str | None:
    if take_step(runner, lambda t, x, v: -GENTLE * v).dv > 0:
        return "Drag speeds the body up: the drag's sign is reversed."
    return None


def changes_at_small_steps(runner: Runner) -> str | None:
    for dt in (2.0 ** -np.arange(5, 31)).tolist():
        step = coast(runner, dt)
        if not near(step.dx / (V0 * dt), 1, 1e-3):
            return (
                f"At dt = {dt:.2g} it moves as if dt were {step.dx / V0:.2g}. Look for a least "
                "step, a rounded dt, a threshold below which changes are dropped, or an "
                "iteration whose tolerance is too loose."
            )
    return None


def aliases_an_array(runner: Runner) -> str | None:
    if runner.form != "game" or runner.layout != Layout():
        return None
    try:
        with_scalars = _first_steps(
            Runner(runner.stepper, "game", runner.case, Layout(scalars=True))
        )
    except Exception:  # it is written for arrays only, so there is nothing to compare
        return None
    if np.allclose(with_scalars, _first_steps(runner), 1e-9, 1e-12, equal_nan=True):
        return None
    return (
        "It gives one result on numbers and another on arrays: after `old = velocity`, "
        "`velocity += ...` changes both. Write `velocity = velocity + ...`, or copy the array."
    )


#: Mistakes that keep a stepper from converging at all, the most basic first.
FAULTS: tuple[Callable[[Runner], str | None], ...] = (
    gives_nan,
    remembers,
    misplaces_a_row,
    is_unstable,
    loses_digits,
    mixes_axes,
    swaps_results,
    adds_a_force,
    scales_position_wrongly,
    scales_velocity_wrongly,
    changes_at_small_steps,
    misplaces_the_force,
    reverses_drag,
)
