"""Why a stepper that converges has a lower order than it might."""

from __future__ import annotations

import numpy as np

from pykine.convergence._clues import misplaces_a_row
from pykine.convergence._experiments import V0, coast, near, timing
from pykine.convergence._runner import FEWEST_STEPS, Runner

STALE_VELOCITY = (
    "Under drag it has order 1, as textbook Verlet does: the force is given a velocity from the "
    "wrong moment. To keep order 2, take the second force at velocity + acceleration*dt."
)


def _shares(values: np.ndarray) -> str:
    return ", ".join(f"{value + 0.0:.3g}" for value in values.round(6))


def mistimed_stage(runner: Runner) -> str:
    """Describe a stepper whose order falls when the force depends on time."""
    step = coast(runner)
    text = "A stage is taken at the wrong time: the t passed to f does not match the state."
    if runner.short_run > 1 or not 0 < len(step.calls) <= 8:
        return text
    t = np.array(step.calls)[:, 0]
    return (
        f"{text} Its stages' times are {_shares(t / step.dt)} of the way through the step, but "
        f"their states are {_shares(step.places)}."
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


def _miscounts_steps(runner: Runner) -> str | None:
    step = coast(runner)
    if not near(step.dx / (V0 * step.dt), FEWEST_STEPS / (FEWEST_STEPS + 1)):
        return None
    return "Its step is too short: n times have n - 1 steps between them. Use dt = t[1] - t[0]."


def _scales_stages_twice(runner: Runner) -> str | None:
    whole, half = coast(runner).places, coast(runner, 0.0625).places
    if whole.shape != half.shape or not whole.any() or not np.allclose(whole, 2 * half):
        return None
    return "Its stages multiply by dt twice. If k1 = dt*f(t, y), the next is at y + k1/2."


def _takes_substeps(runner: Runner) -> str | None:
    places = coast(runner).places
    if places.size < 3 or not np.allclose(np.diff(places), 1 / places.size):
        return None
    return "It takes sub-steps of a first-order method, which shrink the error but keep the order."


def why_first_order(runner: Runner) -> str | None:
    """Say which of the conditions for order 2 a stepper misses."""
    for look in (misplaces_a_row, _miscounts_steps, _scales_stages_twice, _takes_substeps):
        if clue := look(runner):
            return clue
    when, step = timing(runner), coast(runner)
    motion, time, position, velocity = (near(share, 0.5, 1e-4) for share in when)
    if not near(when.time, when.position, 1e-4) and (position or time):
        return mistimed_stage(runner)
    if motion and position:
        return None if velocity else STALE_VELOCITY
    if all(near(share, 1, 1e-4) for share in when):
        return "It takes every slope at the end of the step, as backward Euler does: order 1."
    if position:
        return (
            f"The position moves with the velocity from {when.motion:.3g} of the way through the "
            "step, where order 2 needs 0.5. Check the update order, and the half in a*dt**2/2."
        )
    if near(when.position, 0, 1e-4) or near(when.position, 1, 1e-4):
        return (
            f"It takes the force only at the {'end' if when.position > 0.5 else 'start'} of the "
            "step, which gives order 1. For order 2, take it half-way, or average both ends."
        )
    text = (
        f"A stage is taken at the wrong time or has the wrong weight: on average the force is "
        f"taken {when.position:.3g} of the way through the step, where order 2 or more needs 0.5."
    )
    if runner.short_run == 1 and len(step.calls) <= 8:
        text += f" Its stages are at {_shares(step.places)}."
    return text
