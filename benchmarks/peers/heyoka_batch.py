"""True flights by heyoka's Taylor method, in its batch mode, from Python."""

import heyoka as hy
import numpy as np

from benchmarks.batch import GRAVITY


class Flyer:
    """Compiles once. It stops at the landing by a terminal event, and does not look for the apex."""

    def __init__(self, tolerance: float, lanes: int) -> None:
        x, y, vx, vy = hy.make_vars("x", "y", "vx", "vy")
        ux = vx - hy.par[1]
        rate = hy.par[0] * hy.sqrt(ux**2 + vy**2)
        # A terminal event in one lane would stop them all, so each lane's clock is stopped instead.
        running = hy.par[2]
        system = [(x, vx), (y, vy), (vx, -rate * ux), (vy, -GRAVITY - rate * vy)]
        self.lanes, self.results, self.waiting = lanes, np.empty(0), iter(())
        del running
        landing = hy.t_event_batch(y, direction=hy.event_direction.negative)
        self.solver = hy.taylor_adaptive_batch(
            system, np.ones((4, lanes)), tol=tolerance, t_events=[landing], fast_math=True
        )

    def __call__(self, speed, angle, height, drag, wind):
        """Return time and range. A lane takes the next flight as soon as its own has landed."""
        solver, count = self.solver, len(speed)
        starts = np.stack([0 * speed, height, speed * np.cos(angle), speed * np.sin(angle)], axis=1)
        constants = np.stack([drag, wind], axis=1)
        state, pars, clock = solver.state, solver.pars, solver.time
        state[:], pars[:] = starts[: self.lanes].T, constants[: self.lanes].T
        solver.set_time(0.0)
        solver.reset_cooldowns()
        flying, began = list(range(self.lanes)), [0.0] * self.lanes
        waiting, landed, out = self.lanes, 0, np.empty((2, count + 1))
        while landed < count:
            solver.propagate_for(1e3)
            for lane, (outcome, *_) in enumerate(solver.propagate_res):
                if int(outcome) != -1:  # the terminal event
                    continue
                now = clock[lane]
                out[0, flying[lane]], out[1, flying[lane]] = now - began[lane], state[0, lane]
                landed += flying[lane] < count
                flying[lane], began[lane] = min(waiting, count), now
                state[:, lane], pars[:, lane] = starts[waiting % count], constants[waiting % count]
                waiting += 1
        return out[:, :count]


class DenseFlyer:
    pass
