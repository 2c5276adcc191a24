"""The steps at which a method keeps a damped spring from growing."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.polynomial import chebyshev

from pykine._boundary.quiet import quietly
from pykine._result import Result
from pykine.convergence._precision import at_its_precision
from pykine.convergence._runner import Run, Runner

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from pykine.convergence._forms import Form, Stepper

__tracebackhide__ = True

_DT = 2.0**-6  # s; about a frame
_SCANNED = np.r_[np.geomspace(0.02, 20, 240), np.geomspace(21, 1e4, 60)]  # values of c*dt and w*dt
_SOLVER_STEPS, _START, _MEMORY = 32, 8, 6  # a solver's run, the steps left out, and those recalled
_NODES = 17  # enough for the polynomials of an explicit method of eight stages
_BLOWN_UP, _MOST_ITERATIONS = 1e60, 400  # either ends an iteration that does not settle


@dataclass(frozen=True, repr=False, eq=False)
class Stability(Result):
    """Where a stepper is stable on ``x'' = -c*x' - w**2*x``. `stability` returns one.

    Attributes
    ----------
    name : str
        The stepper's.
    real : float
        The first ``c*dt`` at which drag alone makes the velocity grow; inf if there is none up to
        10,000. NaN for a stepper whose force cannot depend on the velocity.
    imaginary : float
        The first ``w*dt`` at which a spring alone grows. It is 0 if it grows at any step.
    c_dt, w_dt, growth : ndarray
        The factor by which a step scales the motion in the long run: ``growth[i, j]`` is at
        ``w_dt[i]`` and ``c_dt[j]``.

    Examples
    --------
    >>> round(pk.convergence.stability("verlet").imaginary, 6)
    2.0
    """

    name: str
    real: float
    imaginary: float
    c_dt: np.ndarray = field(repr=False)
    w_dt: np.ndarray = field(repr=False)
    growth: np.ndarray = field(repr=False)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Shade the stable region. Pass the same Axes again to add another stepper.

        Parameters
        ----------
        ax : matplotlib.axes.Axes, optional
            Where to draw. The default is a new figure.

        Returns
        -------
        matplotlib.axes.Axes

        Examples
        --------
        >>> ax = pk.convergence.stability("rk4").plot()
        """
        from pykine.convergence._plots import plot_stability

        return plot_stability(self, ax)


class _Spring:
    """Measures a stepper's growth per step on a damped spring."""

    def __init__(self, runner: Runner) -> None:
        self.runner, self.is_solver = runner, runner.form == "solver"
        self.in_float32 = at_its_precision(runner).case.in_float32
        self.iterates = False
        evaluations = {self._run(0, w, (1, w)).evaluations for w in (0.1, 3, 20)}
        if evaluations == {0}:
            raise ValueError(
                f"{runner.name} never calls the force that it is given, so it cannot be tried on "
                "a spring. Make it take the force as an argument, and use that."
            )
        self.iterates = len(evaluations) > 1

    def noise(self, z: float) -> float:
        """Return the growth that round-off, or the tolerance of an iteration, could explain."""
        if self.in_float32:
            return 3e-5
        return 1e-7 * (1 + z * z) if self.iterates else 1e-8 if self.is_solver else 1e-11

    def _run(self, c: float, w: float, y0: tuple[float, float]) -> Run:
        steps, calls = _SOLVER_STEPS if self.is_solver else 1, itertools.count()
        # A knock during a solver's start wakes the spurious roots of a multistep method.
        knock = (c + w) * (w or 1) * (self.is_solver and self.runner.tells_time)

        def slope(t: float, y: np.ndarray) -> np.ndarray:
            x, v = y.tolist()
            gives_up = self.iterates and next(calls) > _MOST_ITERATIONS * steps
            if gives_up or not abs(x) + abs(v) < _BLOWN_UP:
                raise OverflowError
            return np.array([v, -c * v - w * w * x + knock * (0.9 * _DT < t < 1.1 * _DT)])

        return self.runner.but(y0=np.array(y0, float), slope=slope).run(steps, steps * _DT)

    def roots(self, c_dt: float, w_dt: float) -> np.ndarray:
        """Return the eigenvalues of the linear map that the states follow."""
        c, w = c_dt / _DT, w_dt / _DT
        starts = [(0.0, w or 1.0)] + [(1.0, 0.0)] * (w > 0 and not self.is_solver)
        try:
            runs = np.array([self._run(c, w, y0).states for y0 in starts])
        except Exception:  # an iteration that fails is no more use than a step that grows
            return np.array([math.inf])
        if not np.isfinite(runs).all():
            return np.array([math.inf])
        runs = runs / (1, w) if w else runs[..., 1:]  # with no spring, x only follows v
        if self.is_solver:  # a multistep method's state is its last few rows
            rows = np.lib.stride_tricks.sliding_window_view(runs[0, _START:-1], _MEMORY, axis=0)
            rows = rows.reshape(len(rows), -1)
            before, after = rows[:-1], rows[1:]
        else:
            before, after = runs[:, 0], runs[:, 1]
        if np.abs(after).max() < 1e-6 and self.is_solver:  # it died away during the start
            return np.array([np.abs(after).max() ** (1 / _START)])
        step = np.linalg.lstsq(before, after, rcond=self.noise(0) / 100)[0]
        return np.asarray(np.linalg.eigvals(step))

    def growth(self, c_dt: float, w_dt: float) -> float:
        return float(np.abs(self.roots(c_dt, w_dt)).max())

    def _interpolated(self, c_dt: np.ndarray, w_dt: np.ndarray) -> np.ndarray:
        """Growth has corners, but the sum and the product of a step's two roots are smooth."""
        nodes = chebyshev.chebpts1(_NODES)
        roots = [
            [np.resize(self.roots(c, w), 2) for c in (c_dt[-1] * (nodes + 1) / 2).tolist()]
            for w in (w_dt[-1] * (nodes + 1) / 2).tolist()
        ]
        to_series = np.linalg.inv(chebyshev.chebvander(nodes, _NODES - 1))
        spread = chebyshev.chebvander(2 * c_dt / c_dt[-1] - 1, _NODES - 1) @ to_series
        total, product = (
            spread @ join(roots, axis=-1).real @ spread.T for join in (np.sum, np.prod)
        )
        return np.asarray(np.abs(np.abs(total) + np.sqrt(total**2 - 4 * product + 0j)) / 2)

    def region(self, reach: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return a grid of c*dt and w*dt, and the growth on it."""

        def grid(count: int) -> tuple[np.ndarray, np.ndarray]:
            # Two real roots within the limit r make c*dt up to 2r, and w*dt up to r.
            shares = np.r_[1e-3, np.linspace(0, 1, count)[1:]]
            return 2.3 * reach * shares, 1.3 * reach * shares

        is_costly = self.is_solver or self.iterates
        if not self.runner.tells_velocity:
            return *grid(2), np.full((2, 2), np.nan)
        if not is_costly:
            c_dt, w_dt = grid(201)
            growth = self._interpolated(c_dt, w_dt)
            checks = itertools.product((7, 70, 150), repeat=2)
            if all(
                math.isclose(growth[i, j], self.growth(c_dt[j], w_dt[i]), rel_tol=1e-7)
                for i, j in checks
            ):
                return c_dt, w_dt, growth
        c_dt, w_dt = grid(31 if is_costly else 61)
        return (
            c_dt,
            w_dt,
            np.array([[self.growth(c, w) for c in c_dt.tolist()] for w in w_dt.tolist()]),
        )

    def first_limit(self, growth: Callable[[float], float]) -> float:
        def grows(z: float, share: float = 1) -> bool:
            return growth(z) > 1 + share * self.noise(z)

        first = next((i for i, z in enumerate(_SCANNED.tolist()) if grows(z)), None)
        if not first:
            return math.inf if first is None else 0.0
        low, high = _SCANNED[first - 1 : first + 1].tolist()
        for _ in range(12 if self.iterates else 40):
            middle = (low + high) / 2
            low, high = (low, middle) if grows(middle) else (middle, high)
        # Growth that only creeps above the noise, as some power of the step, was there all along.
        return 0.0 if grows(0.8 * low, 1 / 30) and not grows(1.05 * high, 10) else low


def stability(stepper: Stepper, *, form: Form = "ode") -> Stability:
    """Find the largest steps at which a stepper keeps ``x'' = -c*x' - w**2*x`` from growing.

    Parameters
    ----------
    stepper : str or callable
        A name from `METHODS`, or your function. It is given ``dt = 1/64``.
    form : {"ode", "game", "solver"}
        As in `study`.

    Returns
    -------
    Stability

    Examples
    --------
    >>> limits = pk.convergence.stability("rk4")
    >>> round(limits.real, 4), round(limits.imaginary, 4)
    (2.7853, 2.8284)
    """
    runner = Runner.of(stepper, "oscillator", form)
    with quietly():
        spring = _Spring(runner)
        imaginary = spring.first_limit(lambda z: spring.growth(0, z))
        real = math.nan
        if runner.tells_velocity:
            real = spring.first_limit(lambda z: spring.growth(z, 0))
        reach = max([limit for limit in (real, imaginary) if 0 < limit < math.inf] or [2.0])
        return Stability(runner.name, real, imaginary, *spring.region(reach))
