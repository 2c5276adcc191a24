"""True flights by heyoka's Taylor method, in its batch mode, from Python.

Each of heyoka's terminal events returns to Python, which costs more than the flight. It is faster
to use a wide batch with no events, and steer all its lanes to the ground by Newton's method.
"""

import heyoka as hy
import numpy as np

from benchmarks.batch import GRAVITY

LANES = 32


class Flyer:
    """Compiles once. Calling it gives times and ranges; it does not look for the apex."""

    def __init__(self, tolerance: float) -> None:
        x, y, vx, vy = hy.make_vars("x", "y", "vx", "vy")
        ux = vx - hy.par[1]
        rate = hy.par[0] * hy.sqrt(ux**2 + vy**2)
        system = [(x, vx), (y, vy), (vx, -rate * ux), (vy, -GRAVITY - rate * vy)]
        self.solver = hy.taylor_adaptive_batch(system, np.ones((4, LANES)), tol=tolerance)

    def __call__(self, speed, angle, height, drag, wind):
        solver, out = self.solver, np.empty((2, len(speed)))
        state, pars = solver.state, solver.pars
        x, y, vx, vy = state
        starts = np.stack([0 * speed, height, speed * np.cos(angle), speed * np.sin(angle)])
        constants, up = np.stack([drag, wind]), starts[3]
        in_vacuum = (up + np.sqrt(up**2 + 2 * GRAVITY * height)) / GRAVITY
        guess = in_vacuum / (1 + drag * speed * up / GRAVITY) ** 0.28
        for first in range(0, len(speed), LANES):
            these = slice(first, first + LANES)
            state[:], pars[:] = starts[:, these], constants[:, these]
            solver.set_time(0.0)
            rest = guess[these]
            while abs(rest).max() > 1e-5:
                solver.propagate_for(rest.tolist())
                rest = -y / vy
            out[0, these], out[1, these] = solver.time + rest, x + vx * rest
        return out
