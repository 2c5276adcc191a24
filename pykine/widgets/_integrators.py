"""The integrator explorer."""

from __future__ import annotations

import functools
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from pykine import convergence
from pykine._methods import METHODS
from pykine._plot import style
from pykine.widgets import _controls as make
from pykine.widgets._explorer import Explorer
from pykine.widgets._picture import INK, Axis, Box, Key, Panel, picture

_LEFT, _RIGHT = Box(70, 106, 480, 282), Box(640, 106, 300, 282)
# In s. Each divides every problem's duration, so none is shrunk to fit.
_STEPS = (0.01, 0.016, 0.02, 0.025, 0.04, 0.05, 0.08, 0.1, 0.125, 0.16, 0.2, 0.25, 0.4, 0.5, 0.8, 1)
_AT_FIRST = ("explicit_euler", "semi_implicit_euler", "verlet", "rk4")
_ENERGY_SECONDS = 24  # some four swings
_LEAST_ERROR = 1e-12  # the foot of the error axis; round-off lies below it


class _Problem(NamedTuple):
    title: str
    position: str = "x (m)"
    velocity: str = "velocity (m/s)"
    keeps_energy: bool = True
    is_throw: bool = False


_PROBLEMS = {
    "oscillator": _Problem("A mass on a spring"),
    "pendulum": _Problem("A pendulum", "angle (rad)", "angular velocity (rad/s)"),
    "driven": _Problem("A driven oscillator", keeps_energy=False),
    "vacuum": _Problem("A throw in vacuum", "y (m)", "vy (m/s)", is_throw=True),
    "drag": _Problem("A throw with drag", "y (m)", "vy (m/s)", keeps_energy=False, is_throw=True),
}


class IntegratorExplorer(Explorer):
    _name = "integrator"

    def __init__(self, start: Mapping[str, object]) -> None:
        controls = {
            "problem": make.menu("problem", "oscillator", _PROBLEMS),
            "view": make.menu("view", "motion", ("motion", "phase", "energy")),
            "dt": make.ladder("dt (s)", 0.25, _STEPS),
        }
        controls |= {name: make.switch(name, name in _AT_FIRST) for name in METHODS}
        super().__init__(controls, list(controls.values()), start)

    def _draw(self, now: SimpleNamespace) -> str:
        problem = _PROBLEMS[now.problem]
        if now.view == "energy" and not problem.keeps_energy:
            raise ValueError(
                f"{problem.title} does not keep its energy. Choose another problem or view."
            )
        curves = {name: _curve(name, now.dt, now) for name in METHODS if getattr(now, name)}
        runs = _run_panel(now, problem)
        errors = Panel(
            _RIGHT, Axis("dt (s)", 0.008, 1.25, True), Axis("error", _LEAST_ERROR, 100, True)
        )
        errors.line([now.dt] * 2, [errors.y.low, errors.y.high], style.GREY, width=1.5, dashed=True)
        keys = [Key(INK, "true")]
        for name, curve in curves.items():
            color, (error, order) = style.METHOD_COLORS[name], _accuracy(name, now.problem)
            here, drawn = _STEPS.index(now.dt), np.maximum(error, _LEAST_ERROR)
            dashed = name == "heun"  # on a linear problem it would hide the midpoint method
            (runs.line if now.view == "energy" else runs.frames)(*curve, color, dashed=dashed)
            errors.line(_STEPS, drawn, color, dashed=dashed)
            errors.dots(now.dt, drawn[here], color, 6)
            verdict = "exact" if np.isnan(order) else f"error {error[here]:.2g}, order {order:.0f}"
            keys.append(Key(color, f"{name}: {verdict}", dashed))
        return picture(f"{problem.title}, in steps of {now.dt:g} s", [runs, errors], keys, 3)


@functools.cache
def _accuracy(method: Any, problem: Any) -> tuple[np.ndarray, float]:
    """Return the error at every step on the slider, and the measured order."""
    errors = convergence.error(method, _STEPS, problem=problem)
    return errors, convergence.study(method, problem=problem).order


def _curve(method: Any, dt: float, now: SimpleNamespace) -> tuple[np.ndarray, np.ndarray]:
    if now.view == "energy":
        t_end = None if _PROBLEMS[now.problem].is_throw else _ENERGY_SECONDS
        run = convergence.energy(method, dt, problem=now.problem, t_end=t_end)
        return run.t, 100 * run.energy / run.energy[0]
    solution = _solve(method, dt, now.problem)
    return _plane(solution.t, solution.y, now.view)


@functools.cache
def _solve(method: Any, dt: float, problem: Any) -> convergence.Solution:
    return convergence.solve(method, dt, problem=problem)


def _plane(t: np.ndarray, states: np.ndarray, view: str) -> tuple[np.ndarray, np.ndarray]:
    """Pick the two rows to draw. A throw's states are x, y, vx, vy; the others' are x, v."""
    if view == "phase":
        return states[len(states) // 2 - 1], states[-1]
    return (states[0], states[1]) if len(states) == 4 else (t, states[0])


def _run_panel(now: SimpleNamespace, problem: _Problem) -> Panel:
    """Make the left panel, with the truth on it. The truth alone sets the axes, so they hold."""
    fine = _solve("rk4", _STEPS[2], now.problem)
    if now.view == "energy":
        x, y = np.array([0, fine.t[-1] if problem.is_throw else _ENERGY_SECONDS]), np.full(2, 100)
        axes = Axis("time (s)", *x), Axis("energy (% of the start)", 50, 150)
    else:
        x, y = _plane(fine.t, fine.reference, now.view)
        if now.view == "phase":
            axes = _around(problem.position, x, 0.6), _around(problem.velocity, y, 0.6)
        elif problem.is_throw:
            axes = _around("x (m)", x, 0.08), _around(problem.position, y, 0.3)
        else:
            axes = _around("time (s)", x, 0), _around(problem.position, y, 0.6)
    panel = Panel(_LEFT, *axes)
    panel.line(x, y, INK, width=5)  # wide enough to show beside a good method
    return panel


def _around(label: str, values: np.ndarray, margin: float) -> Axis:
    room = margin * np.ptp(values)
    return Axis(label, values.min() - room, values.max() + room)
