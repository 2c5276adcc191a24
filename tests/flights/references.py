"""True flights by means that share nothing with the engine."""

import math

import mpmath as mp
import numpy as np
from scipy.integrate import solve_ivp

FIELDS = ("time", "range", "apex", "apex_time", "impact_speed", "impact_angle")


def scipy_path(
    vx,
    vy,
    height,
    t_end,
    gravity=9.81,
    quadratic_drag=0,
    linear_drag=0,
    wind=0,
    lift=0,
    scale_height=np.inf,
    **options,
):
    def slope(t, s):
        ux, uy = s[2] - wind, s[3]
        flux = math.hypot(ux, uy) * math.exp(min(-s[1] / scale_height, 300))
        rate, turn = linear_drag + quadratic_drag * flux, lift * flux
        return s[2], s[3], -rate * ux - turn * uy, -gravity - rate * uy + turn * ux

    start = [0, height, vx, vy]
    return solve_ivp(slope, (0, t_end), start, "DOP853", **{"rtol": 3e-14, "atol": 1e-16} | options)


def scipy_flight(speed, angle, height=0, **air):
    """Solve to the apex and then on, so that no step spans the near-kink there."""

    def top(t, s):
        return s[3]

    def ground(t, s):
        return s[1]

    top.terminal = ground.terminal = True
    t, (x, y, vx, vy) = 0.0, (0.0, height, speed * np.cos(angle), speed * np.sin(angle))
    if vy > 0:
        rise = scipy_path(vx, vy, y, 1e12, events=top, **air)
        t, (x, y, vx, vy) = rise.t[-1], rise.y[:, -1]
    fall = scipy_path(vx, vy, y, 1e12, events=ground, **air)
    dx, _, vx, vy = fall.y[:, -1]
    return dict(
        zip(
            FIELDS,
            (t + fall.t[-1], x + dx, y, t, np.hypot(vx, vy), np.arctan2(vy, vx)),
            strict=True,
        )
    )


@mp.workdps(25)
def bernoulli_flight(speed, angle, drag, gravity=9.81):
    """Quadratic drag from the ground in still air, by quadrature over w = asinh(slope)."""
    ux0, w0 = speed * mp.cos(angle), mp.asinh(mp.tan(angle))

    def arc(w):
        return w + mp.sinh(2 * w) / 2

    def ux(w):
        return 1 / mp.sqrt(1 / ux0**2 + drag / mp.mpf(gravity) * (arc(w0) - arc(w)))

    def integral(f, end):
        pieces = mp.linspace(end, w0, int(w0 - end) + 4)
        pieces[-1:-1] = [w0 - (w0 - pieces[-2]) / 8**n for n in range(1, 6)]
        return mp.quad(
            lambda w: f(w) * ux(w) * mp.cosh(w) / gravity, pieces, method="gauss-legendre"
        )

    def vy(w):
        return ux(w) * mp.sinh(w)

    end = -w0
    while abs(shift := integral(vy, end) * gravity / (vy(end) * ux(end) * mp.cosh(end))) > 1e-14:
        end += max(shift, -1)
    values = (
        integral(lambda w: 1, end),
        integral(ux, end),
        integral(vy, 0),
        integral(lambda w: 1, 0),
        ux(end) * mp.cosh(end),
        mp.atan(mp.sinh(end)),
    )
    return dict(zip(FIELDS, map(float, values), strict=True))


def relative_error(flight, reference):
    """The worst error over the fields, each against the flight's own size."""
    size, time = np.maximum(abs(reference["range"]), reference["apex"]), reference["time"]
    scales = (time, size, size, time, reference["impact_speed"], 1)
    pairs = zip(FIELDS, scales, strict=True)
    return np.max([abs(getattr(flight, name) - reference[name]) / scale for name, scale in pairs])


def log_uniform(random, low, high, count):
    return np.exp(random.uniform(np.log(low), np.log(high), count))


def wide_batch(seed, count):
    """From 0.1 to 1,000 m/s and from no drag to terminal fall; a third are near vertical."""
    random = np.random.default_rng(seed)
    steep = np.pi / 2 - log_uniform(random, 1e-7, 0.1, count)
    angle = np.where(random.random(count) < 1 / 3, steep, random.uniform(-np.pi, np.pi, count))
    return {
        "speed": log_uniform(random, 0.1, 1000, count),
        "angle": angle,
        "height": log_uniform(random, 1e-3, 300, count)
        * ((angle < 0) | (random.random(count) < 0.5)),
        "quadratic_drag": log_uniform(random, 1e-8, 2, count) * (random.random(count) < 0.9),
        "linear_drag": log_uniform(random, 1e-4, 3, count) * (random.random(count) < 0.3),
        "wind": random.normal(0, 10, count) * (random.random(count) < 0.5),
    }


def element(batch, i):
    return {name: float(values[i]) for name, values in batch.items()}
