"""Frame loops in Numba: one flight at a time, and arranged so that LLVM vectorises them.

Like pykine, they fuse no multiply-adds, find the highest frame and interpolate the landing. Each
returns the ranges, the apexes and the numbers of frames.
"""

import math

import numba
import numpy as np

from benchmarks.batch import GRAVITY

inlined = numba.njit(forceinline=True, error_model="numpy")
LANES, BURST = 64, 16


@numba.njit
def _pick(condition, yes, no):
    return yes if condition else no


@inlined
def _acceleration(vx, vy, k, wind):
    ux = vx - wind
    rate = k * math.sqrt(ux * ux + vy * vy)
    return -rate * ux, -GRAVITY - rate * vy


@inlined
def semi_implicit_euler(x, y, vx, vy, k, wind, dt):
    ax, ay = _acceleration(vx, vy, k, wind)
    vx, vy = vx + ax * dt, vy + ay * dt
    return x + vx * dt, y + vy * dt, vx, vy


@inlined
def rk4(x, y, vx, vy, k, wind, dt):
    half, sixth = 0.5 * dt, dt / 6
    ax1, ay1 = _acceleration(vx, vy, k, wind)
    vx2, vy2 = vx + ax1 * half, vy + ay1 * half
    ax2, ay2 = _acceleration(vx2, vy2, k, wind)
    vx3, vy3 = vx + ax2 * half, vy + ay2 * half
    ax3, ay3 = _acceleration(vx3, vy3, k, wind)
    vx4, vy4 = vx + ax3 * dt, vy + ay3 * dt
    ax4, ay4 = _acceleration(vx4, vy4, k, wind)
    return (
        x + (vx + 2 * vx2 + 2 * vx3 + vx4) * sixth,
        y + (vy + 2 * vy2 + 2 * vy3 + vy4) * sixth,
        vx + (ax1 + 2 * ax2 + 2 * ax3 + ax4) * sixth,
        vy + (ay1 + 2 * ay2 + 2 * ay3 + ay4) * sixth,
    )


def scalar(step):
    @numba.njit(error_model="numpy")
    def fly(speed, angle, height, drag, wind, dt):
        out = np.empty((3, len(speed)))
        for i in range(len(speed)):
            x, y, apex, frames = 0.0, height[i], height[i], 1
            vx, vy = speed[i] * math.cos(angle[i]), speed[i] * math.sin(angle[i])
            while True:
                x1, y1, vx, vy = step(x, y, vx, vy, drag[i], wind[i], dt)
                if y1 <= 0:
                    break
                x, y, apex, frames = x1, y1, max(apex, y1), frames + 1
            out[0, i], out[1, i], out[2, i] = x + y / (y - y1) * (x1 - x), apex, frames
        return out

    return fly


def vectorised(step):
    """Lanes step together in bursts. One that would land stands still, until it is refilled.

    The columns lie at fixed offsets in one array, so LLVM can see that they do not overlap. Steps
    go back and forth between two copies: in place, they would become masked stores, which are slow.
    """
    X, Y, VX, VY, APEX, FRAMES, K, WIND, COPY = range(0, 9 * LANES, LANES)

    @inlined
    def sweep(s, dt, old, new):
        for j in range(LANES):
            x, y, vx, vy = s[old + X + j], s[old + Y + j], s[old + VX + j], s[old + VY + j]
            apex, frames = s[old + APEX + j], s[old + FRAMES + j]
            x1, y1, vx1, vy1 = step(x, y, vx, vy, s[K + j], s[WIND + j], dt)
            aloft = y1 > 0
            s[new + X + j] = _pick(aloft, x1, x)
            s[new + Y + j] = _pick(aloft, y1, y)
            s[new + VX + j] = _pick(aloft, vx1, vx)
            s[new + VY + j] = _pick(aloft, vy1, vy)
            s[new + APEX + j] = _pick(y1 > apex, y1, apex)
            s[new + FRAMES + j] = _pick(aloft, frames + 1.0, -abs(frames))

    @numba.njit(error_model="numpy")
    def burst(s, dt):
        for _ in range(BURST // 2):
            sweep(s, dt, 0, COPY)
            sweep(s, dt, COPY, 0)

    @numba.njit(error_model="numpy")
    def fly(speed, angle, height, drag, wind, dt):
        out, s = np.empty((3, len(speed))), np.zeros(2 * COPY)
        s[FRAMES : FRAMES + LANES] = -1.0  # a negative count marks a lane that has landed
        flying, waiting, landed = np.full(LANES, -1), 0, 0
        while landed < len(speed):
            for j in range(LANES):
                if s[FRAMES + j] > 0:
                    continue
                i = flying[j]
                if i >= 0:
                    x, y = s[X + j], s[Y + j]
                    x1, y1, _, _ = step(x, y, s[VX + j], s[VY + j], s[K + j], s[WIND + j], dt)
                    out[0, i] = x + y / (y - y1) * (x1 - x)
                    out[1, i], out[2, i] = s[APEX + j], -s[FRAMES + j]
                    flying[j], landed = -1, landed + 1
                i = waiting
                if i < len(speed):
                    s[X + j], s[Y + j], s[APEX + j], s[FRAMES + j] = 0, height[i], height[i], 1
                    s[VX + j] = speed[i] * math.cos(angle[i])
                    s[VY + j] = speed[i] * math.sin(angle[i])
                    s[K + j], s[WIND + j], flying[j], waiting = drag[i], wind[i], i, waiting + 1
            burst(s, dt)
        return out

    return fly
