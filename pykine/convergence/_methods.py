"""csrc/kine/core/methods.h again, for problems whose f is Python. The two give the same bits."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from pykine.convergence._reference import Slope


def explicit_euler(f: Slope, t: float, y: np.ndarray, dt: float) -> np.ndarray:
    return np.asarray(y + f(t, y) * dt)


def semi_implicit_euler(f: Slope, t: float, y: np.ndarray, dt: float) -> np.ndarray:
    n = y.size // 2
    v = y[n:] + f(t, y)[n:] * dt
    return np.concatenate([y[:n] + v * dt, v])


def midpoint(f: Slope, t: float, y: np.ndarray, dt: float) -> np.ndarray:
    half = y + f(t, y) * (0.5 * dt)
    return np.asarray(y + f(t + 0.5 * dt, half) * dt)


def heun(f: Slope, t: float, y: np.ndarray, dt: float) -> np.ndarray:
    k1 = f(t, y)
    k2 = f(t + dt, y + k1 * dt)
    return np.asarray(y + (k1 + k2) * (0.5 * dt))


def verlet(f: Slope, t: float, y: np.ndarray, dt: float) -> np.ndarray:
    n = y.size // 2
    a = f(t, y)[n:]
    half_kicked = y[n:] + a * (0.5 * dt)
    x = y[:n] + half_kicked * dt
    ahead = np.concatenate([x, y[n:] + a * dt])
    return np.concatenate([x, half_kicked + f(t + dt, ahead)[n:] * (0.5 * dt)])


def rk4(f: Slope, t: float, y: np.ndarray, dt: float) -> np.ndarray:
    k1 = f(t, y)
    k2 = f(t + 0.5 * dt, y + k1 * (0.5 * dt))
    k3 = f(t + 0.5 * dt, y + k2 * (0.5 * dt))
    k4 = f(t + dt, y + k3 * dt)
    return np.asarray(y + (k1 + 2 * k2 + 2 * k3 + k4) * (dt / 6))


PYTHON_METHODS: dict[str, Callable[[Slope, float, np.ndarray, float], np.ndarray]] = {
    method.__name__: method
    for method in (explicit_euler, semi_implicit_euler, midpoint, heun, verlet, rk4)
}
NEED_VELOCITIES = ("semi_implicit_euler", "verlet")
