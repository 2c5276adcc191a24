"""Single steps under forces so simple that the result shows how a stepper is built."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from pykine.convergence._cases import Case
from pykine.convergence._runner import Runner

X0, V0 = 0.3, 0.7
GENTLE = 1e-5  # a force this weak acts once only: its effect on itself is negligible

Force = Callable[[float, float, float], float]  # of t, x and v


def near(a: float, b: float, tolerance: float = 1e-8) -> bool:
    return abs(a - b) <= tolerance * max(abs(b), 1)


class _Scripted(Case):
    """Motion in one dimension under any force. It notes where the force is asked for."""

    name, y0, t_end = "an experiment", np.array([X0, V0]), 4.0
    is_mechanical, depends_on_time = True, False

    def __init__(self, force: Force) -> None:
        self.force = force
        self.calls: list[tuple[float, float, float]] = []

    def slope(self, t: float, y: Any) -> np.ndarray:
        self.calls.append((t, y[0], y[1]))
        return np.array([y[1], self.force(t, y[0], y[1])])


class Step(NamedTuple):
    """One step; for a solver, the last of a short run."""

    dt: float
    t: float  # at its start
    v: float  # at its start
    dx: float
    dv: float
    calls: list[tuple[float, float, float]]

    @property
    def places(self) -> np.ndarray:
        """How far through a coasting step each stage's position is."""
        return np.array([(x - X0) / (V0 * self.dt) for _, x, _ in self.calls])


def take_step(runner: Runner, force: Force, dt: float = 0.125) -> Step:
    case = _Scripted(force)
    scripted = runner.on(case)
    case.calls.clear()
    steps = scripted.short_run
    before, after = scripted.run(steps, steps * dt).states[-2:].tolist()
    calls = case.calls[:: scripted.layout.copies]
    return Step(dt, (steps - 1) * dt, before[1], after[0] - before[0], after[1] - before[1], calls)


def coast(runner: Runner, dt: float = 0.125) -> Step:
    return take_step(runner, lambda t, x, v: 0.0, dt)


def push(runner: Runner, dt: float = 0.125) -> Step:
    """Step under an acceleration of 1."""
    return take_step(runner, lambda t, x, v: 1.0, dt)


class Timing(NamedTuple):
    """How far through its step a stepper takes each quantity, on average.

    Order 2 needs 0.5 for all four. Explicit Euler has 0 for all.
    """

    motion: float  # the velocity that moves the position
    time: float  # the t, x and v that the force is given
    position: float
    velocity: float


def timing(runner: Runner) -> Timing:
    pushed = push(runner)

    def share(force: Force, steady: float = 0.0) -> float:
        step = take_step(runner, force)
        return ((step.dv / step.dt - steady) / GENTLE - step.t) / step.dt

    position = share(lambda t, x, v: GENTLE * (x - X0) / V0)
    return Timing(
        motion=(pushed.dx / pushed.dt - pushed.v) / pushed.dt,
        time=position if runner.form == "game" else share(lambda t, x, v: GENTLE * t),
        position=position,
        velocity=share(lambda t, x, v: 1 + GENTLE * (v - V0), steady=1.0),
    )
