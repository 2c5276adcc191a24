"""Each function looks for one kind of mistake, and describes it or returns None."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from pykine.convergence._experiments import GENTLE, V0, X0, coast, push, take_step, timing
from pykine.convergence._layout import Layout
from pykine.convergence._runner import FEWEST_STEPS, Runner

_RULES = {"position": "position += velocity*dt", "velocity": "velocity += acceleration*dt"}
STALE_VELOCITY = (
    "Under drag it has order 1, as textbook Verlet does: the force is given a velocity from the "
    "wrong moment. To keep order 2, take the second force at velocity + acceleration*dt."
)


def _near(a: float, b: float, tolerance: float = 1e-8) -> bool:
    return abs(a - b) <= tolerance * max(abs(b), 1)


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
    if np.allclose(_first_steps(runner), _first_steps(runner), 1e-9, 1e-12, equal_nan=True):
        return None
    return (
        "The same input gives a different result the second time: it is random, or keeps "
        "something from one run to the next. Write a multistep method in form='solver'."
    )


def misplaces_a_row(runner: Runner) -> str | None:
    states = _first_steps(runner)
    if not np.allclose(states[0], runner.case.y0, rtol=1e-3):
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
    if not math.isfinite(whole + half) or (_near(whole / dt, 1) and _near(half / dt, 0.5)):
        return None
    if whole == half == 0:
        return f"The {what} never changes. It needs {rule}, and must return the new value."
    if _near(whole, half):
        if _near(whole, 1):
            return f"dt is missing from the {what} update. It should be {rule}."
        return (
            f"The {what} update ignores dt and always takes a step of {whole:.4g}: dt is "
            "hard-coded or capped there, or missing from the update. Use the dt that is passed in."
        )
    if _near(half, 2 * whole):
        return f"The {what} update divides by dt where it should multiply: {rule}."
    if _near(whole, 4 * half):
        return f"The {what} update multiplies by dt twice. It should be {rule}."
    if not _near(whole, 2 * half):
        return (
            f"The {what}'s change is not proportional to dt. Is dt missing from one of its terms, "
            "or is it clamped?"
        )
    if _near(whole / dt, -1):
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
    if _near(whole.dv / whole.v, half.dv / half.v):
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
    if runner.short_run == 1 and _near(X0 + step.dx, V0) and _near(V0 + step.dv, X0 + V0 * step.dt):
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
        if not _near(step.dx / (V0 * dt), 1, 1e-3):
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


def _shares(values: np.ndarray) -> str:
    return ", ".join(f"{value + 0.0:.3g}" for value in values.round(6))


def mistimed_stage(runner: Runner) -> str:
    """Describe a stepper whose order falls when the force depends on time."""
    step = coast(runner)
    text = "A stage is taken at the wrong time: the t passed to f does not match the state."
    if runner.short_run > 1 or not 0 < len(step.calls) <= 8:
        return text
    t, x, _ = np.array(step.calls).T
    return (
        f"{text} Its stages' times are {_shares(t / step.dt)} of the way through the step, but "
        f"their states are {_shares((x - X0) / (V0 * step.dt))}."
    )


def slow_start(runner: Runner, order: int) -> str:
    """Add a sentence for a solver whose first step is what limits its order."""
    errors = [
        np.abs(runner.run(FEWEST_STEPS, t).states - runner.case.reference(FEWEST_STEPS, t))[1].max()
        for t in (0.5, 0.25)
    ]
    if runner.form != "solver" or not errors[0] < 2 ** (order + 0.5) * errors[1]:
        return ""
    return (
        f" If it should have more, look at how it starts: its first step has order {order - 1}, "
        f"which holds the whole run to {order}."
    )


def why_first_order(runner: Runner) -> str | None:
    """Say which of the conditions for order 2 a stepper misses."""
    if misplaced := misplaces_a_row(runner):
        return misplaced
    when, step = timing(runner), coast(runner)
    motion, time, position, velocity = (_near(share, 0.5, 1e-4) for share in when)
    if not _near(when.time, when.position, 1e-4) and (position or time):
        return mistimed_stage(runner)
    if motion and position:
        return None if velocity else STALE_VELOCITY
    if all(_near(share, 1, 1e-4) for share in when):
        return "It takes every slope at the end of the step, as backward Euler does: order 1."
    if position:
        return (
            f"The position moves with the velocity from {when.motion:.3g} of the way through the "
            "step, where order 2 needs 0.5. Check the update order, and the half in a*dt**2/2."
        )
    if _near(when.position, 0, 1e-4) or _near(when.position, 1, 1e-4):
        return (
            f"It takes the force only at the {'end' if when.position > 0.5 else 'start'} of the "
            "step, which gives order 1. For order 2, take it half-way, or average both ends."
        )
    text = (
        f"A stage is taken at the wrong time or has the wrong weight: on average the force is "
        f"taken {when.position:.3g} of the way through the step, where order 2 or more needs 0.5."
    )
    if runner.short_run == 1 and len(step.calls) <= 8:
        places = (np.array(step.calls)[:, 1] - X0) / (V0 * step.dt)
        text += f" Its stages are at {_shares(places)}."
    return text
