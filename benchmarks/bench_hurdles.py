"""A batch of hurdle races against Numba, and a map of take-off windows against NumPy."""

import math
from collections.abc import Iterator

import numba
import numpy as np

from benchmarks.harness import Row, best_times
from pykine import hurdles

RACES = 20_000
GRAVITY, DT, BODY_WIDTH = 9.81, 1 / 60, 0.5


@numba.njit(error_model="numpy")
def numba_races(max_speeds, accelerations, positions, length, height, thickness):
    """The apex policy with semi-implicit Euler and swept collision, written for that case alone."""
    count = len(max_speeds)
    hit_index, frames, ends = np.empty(count, np.int64), np.empty(count, np.int64), np.empty(count)
    centres = np.append(positions, np.inf)
    reach, half = (thickness + BODY_WIDTH) / 2, thickness / 2
    jump = math.sqrt(2 * GRAVITY * (height + 0.15))
    for i in range(count):
        max_speed, gain = max_speeds[i], accelerations[i] * DT
        x = y = vx = vy = 0.0
        frame, cleared, ahead, hit = 0, 0, 0, -1
        while x < length:
            if vx < max_speed:
                vx = min(vx + gain, max_speed)
            x0, y0 = x, y
            if y == 0:
                distance, ideal = centres[cleared] - x, vx * jump / GRAVITY
                if abs(distance - ideal) <= 0.3:
                    vy = jump
                elif 0.5 < distance < ideal - 0.3:
                    vy = jump + GRAVITY * (ideal - distance) / (2 * vx)
            x += vx * DT
            if y > 0 or vy > 0:
                vy -= GRAVITY * DT
                y += vy * DT
                if y <= 0:
                    y = vy = 0.0
            frame += 1
            front, back = centres[ahead] - reach, centres[ahead] + reach
            if x > front:
                if y < height or y0 < height:
                    slope = (y - y0) / (x - x0)
                    y_in, y_out = y0 + slope * max(front - x0, 0), y - slope * max(x - back, 0)
                    if min(y_in, y_out) < height:
                        hit = ahead
                        break
                cleared += x > centres[cleared] + half
                ahead += x >= back
        hit_index[i], frames[i], ends[i] = hit, frame, x
    return hit_index, frames, ends


def numpy_window(speed, jump_speed, height=1.067, reach=0.35):
    """The same five fields. The square root and the times are taken on the short axis only."""
    with np.errstate(invalid="ignore"):
        root = np.sqrt(jump_speed**2 - 2 * GRAVITY * height)
    near = speed * ((jump_speed - root) / GRAVITY)
    near += reach
    far = speed * ((jump_speed + root) / GRAVITY)
    far -= reach
    width = far - near
    closed = ~(width >= 0)
    near[closed] = far[closed] = np.nan
    width[closed] = 0
    best = near + far
    best *= 0.5
    return near, far, best, width, width / speed


def race_row() -> Row:
    rng = np.random.default_rng(0)
    max_speed, acceleration = rng.uniform(6, 10, RACES), rng.uniform(2, 5, RACES)
    course = hurdles.COURSES["110m"]
    track = np.array(course.positions), course.length, course.hurdle_height, course.thickness

    def ours():
        return hurdles.race(course, "apex", max_speed=max_speed, acceleration=acceleration)

    def peer():
        return numba_races(max_speed, acceleration, *track)

    races = ours()
    np.testing.assert_array_equal((races.hit_index, races.frames, races.x), peer())
    our_time, peer_time = best_times(ours, peer)
    millions = races.frames.sum() / 1e6
    detail = f"{millions / our_time:,.0f} against {millions / peer_time:,.0f} million frames/s"
    return Row(f"{RACES:,} hurdle races against scalar Numba", peer_time / our_time, "x", 1, detail)


def window_row() -> Row:
    speed, jump_speed = np.linspace(2, 12, 1000), np.linspace(4, 8, 1000)[:, None]
    w = hurdles.window(speed, jump_speed)
    fields = w.near, w.far, w.best, w.width, w.duration
    np.testing.assert_allclose(fields, numpy_window(speed, jump_speed), rtol=1e-12, atol=1e-13)
    our_time, peer_time = best_times(
        lambda: hurdles.window(speed, jump_speed),
        lambda: numpy_window(speed, jump_speed),
        rounds=25,
    )
    detail = f"{1e3 * our_time:.1f} against {1e3 * peer_time:.1f} ms"
    return Row("1000 x 1000 take-off windows against NumPy", peer_time / our_time, "x", 1, detail)


def plan_row() -> Row:
    (seconds,) = best_times(hurdles.plan)
    return Row("One plan of the 110 m hurdles", 1e3 * seconds, " ms", 10, "", at_most=True)


def rows() -> Iterator[Row]:
    yield race_row()
    yield window_row()
    yield plan_row()
