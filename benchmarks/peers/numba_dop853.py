"""True flights by a scalar DOP853 in Numba: unrolled, with fused multiply-adds, no allocation."""

import math

import numba
import numpy as np
from scipy.integrate._ivp import dop853_coefficients as tableau

from benchmarks.batch import GRAVITY

compiled = numba.njit(fastmath={"contract", "nsz", "arcp"}, error_model="numpy")


def _write_step():
    """Write the twelve stages out in full, as a careful author would by hand."""

    def weighted(weights, name):
        return (
            " + ".join(f"{float(w)!r} * {name}{j}" for j, w in enumerate(weights[:12]) if w)
            or "0.0"
        )

    lines = ["def step(x, y, vx, vy, h, k, wind):"]
    for i in range(12):
        lines += [
            f"vx{i} = vx + h * ({weighted(tableau.A[i], 'ax')})",
            f"vy{i} = vy + h * ({weighted(tableau.A[i], 'ay')})",
            f"rate = k * math.sqrt((vx{i} - wind) ** 2 + vy{i} ** 2)",
            f"ax{i}, ay{i} = -rate * (vx{i} - wind), -{GRAVITY} - rate * vy{i}",
        ]
    for name, weights in (("fifth", tableau.E5), ("third", tableau.E3)):
        lines.append(
            f"{name} = ({weighted(weights, 'ax')}) ** 2 + ({weighted(weights, 'ay')}) ** 2"
        )
    pairs = (("x", "vx"), ("y", "vy"), ("vx", "ax"), ("vy", "ay"))
    state = ", ".join(f"{value} + h * ({weighted(tableau.B, slope)})" for value, slope in pairs)
    lines.append(f"return {state}, h * fifth / math.sqrt(fifth + 0.01 * third + 1e-300)")
    scope = {"math": math}
    exec("\n    ".join(lines), scope)
    return compiled(scope["step"])


step = _write_step()


@compiled
def _locate(x, y, vx, vy, h, k, wind, landing):
    """Newton's method on real steps, from a guess h. Returns the time into the step, x and y."""
    for _ in range(20):
        x1, y1, vx1, vy1, _ = step(x, y, vx, vy, h, k, wind)
        ay = -GRAVITY - k * math.sqrt((vx1 - wind) ** 2 + vy1**2) * vy1
        shift = 2 * y1 / (math.sqrt(vy1 * vy1 - 2 * ay * y1) - vy1) if landing else -vy1 / ay
        h += shift
        if abs(shift) < 1e-5 * h:
            break
    return h, x1 + vx1 * shift, y1 + (vy1 + 0.5 * ay * shift) * shift


@compiled
def fly(speed, angle, height, drag, wind, tolerance, capped):
    """Return time, range and apex. `capped` adds pykine's limit on steps near a steep apex."""
    out = np.empty((3, len(speed)))
    for i in range(len(speed)):
        t, x, y, k, w = 0.0, 0.0, height[i], drag[i], wind[i]
        vx, vy = speed[i] * math.cos(angle[i]), speed[i] * math.sin(angle[i])
        h = 0.3 * speed[i] / (GRAVITY + k * speed[i] ** 2)
        while True:
            u = math.sqrt((vx - w) ** 2 + vy**2)
            if capped:
                h = min(h, 0.35 * max(u, 0.3) / (GRAVITY + (k * u * u if vy > 0 else 0.0)))
            x1, y1, vx1, vy1, error = step(x, y, vx, vy, h, k, w)
            ratio = error / (tolerance * max(u, 0.3)) + 1e-30
            if ratio <= 1:
                if vy > 0 >= vy1:
                    out[2, i] = _locate(x, y, vx, vy, h * vy / (vy - vy1), k, w, False)[2]
                if y1 <= 0:
                    guess = h + 2 * y1 / (math.sqrt(vy1 * vy1 - 2 * (vy1 - vy) / h * y1) - vy1)
                    rest, out[1, i], _ = _locate(x, y, vx, vy, guess, k, w, True)
                    out[0, i] = t + rest
                    break
                t, x, y, vx, vy = t + h, x1, y1, vx1, vy1
            h *= min(6.0, max(0.2, 0.9 / math.sqrt(math.sqrt(math.sqrt(ratio)))))
    return out
