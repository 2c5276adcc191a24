"""The hurdle model again in plain Python, written from its description, to test the engine by."""

import math
from typing import NamedTuple

POST_ENGINE = {"dt": 0.016, "gravity": 9.8, "method": "explicit_euler", "collision": "frame"}


def fly(state, dt, method, gravity=9.81, quadratic_drag=0, linear_drag=0, wind=0):
    """One textbook step of (x, y, vx, vy)."""

    def slope(s):
        ux, uy = s[2] - wind, s[3]
        rate = linear_drag + quadratic_drag * math.sqrt(ux * ux + uy * uy)
        return s[2], s[3], -(rate * ux), -gravity - rate * uy

    def along(k, h):
        return tuple(value + change * h for value, change in zip(state, k, strict=True))

    k1 = slope(state)
    euler = along(k1, dt)
    if method == "explicit_euler":
        return euler
    if method == "semi_implicit_euler":
        return along((*euler[2:], *k1[2:]), dt)
    if method == "heun":
        return along([a + b for a, b in zip(k1, slope(euler), strict=True)], dt / 2)
    half = along(k1, dt / 2)
    if method == "verlet":
        ax, ay = slope(euler)[2:]
        x, y = along((*half[2:], 0, 0), dt)[:2]
        return x, y, half[2] + ax * (dt / 2), half[3] + ay * (dt / 2)
    k2 = slope(half)
    if method == "midpoint":
        return along(k2, dt)
    k3 = slope(along(k2, dt / 2))
    k4 = slope(along(k3, dt))
    return along([a + 2 * b + 2 * c + d for a, b, c, d in zip(k1, k2, k3, k4, strict=True)], dt / 6)


def hits(before, after, centre, reach, height, collision):
    """Test one step, by clipping it against the three faces of the widened hurdle."""
    (x0, y0), (x1, y1) = before[:2], after[:2]
    if collision == "frame":
        return abs(x1 - centre) < reach and y1 < height
    enter, leave = 0.0, 1.0
    for depth0, depth1 in (
        (x0 - (centre - reach), x1 - (centre - reach)),
        (centre + reach - x0, centre + reach - x1),
        (height - y0, height - y1),
    ):
        if depth0 <= 0 and depth1 <= 0:
            return False
        if depth0 <= 0:
            enter = max(enter, depth0 / (depth0 - depth1))
        elif depth1 <= 0:
            leave = min(leave, depth0 / (depth0 - depth1))
    return enter < leave


def jump_frames(speed, jump_speed, dt, method, **air):
    """Every (x, y) of one jump, from the take-off to the frame that is clamped to the ground."""
    state, points = (0.0, 0.0, speed, jump_speed), [(0.0, 0.0)]
    while True:
        state = fly(state, dt, method, **air)
        points.append((state[0], max(state[1], 0.0)))
        if state[1] <= 0:
            return points


def apex_policy(gravity, height):
    """The post's auto-player, as a function of the distance to the hurdle and the speed."""
    v = math.sqrt(2 * gravity * (height + 0.15))

    def policy(distance, speed):
        ideal = speed * v / gravity
        if abs(distance - ideal) <= 0.3:
            return v
        if 0.5 < distance < ideal - 0.3:
            return v + gravity * (ideal - distance) / (2 * speed)
        return 0

    return policy


class Outcome(NamedTuple):
    finished: bool
    cleared: int
    hit_index: int
    frames: int
    x: float
    jumps: tuple
    states: list


def run_race(
    course,
    schedule=None,
    *,
    max_speed=8.5,
    acceleration=3,
    start_speed=0,
    body_width=0.5,
    dt=1 / 60,
    method="semi_implicit_euler",
    collision="swept",
    **air,
):
    """Run by a schedule of (frame, jump_speed), or without one by the post's auto-player."""
    apex = apex_policy(air.get("gravity", 9.81), course.hurdle_height)
    has_drag = air.get("quadratic_drag") or air.get("linear_drag")
    reach, cleared = (course.thickness + body_width) / 2, 0
    states, jumps, due = [(0.0, 0.0, start_speed, 0.0)], [], dict(schedule or ())
    for frame in range(10**6):
        x, y, vx, vy = before = states[-1]
        vx = min(vx + acceleration * dt, max_speed)
        if y == 0:
            distance = (*course.positions, math.inf)[cleared] - x
            vy = apex(distance, vx) if schedule is None else due.get(frame, 0)
            jumps += [(frame, vy)] if vy else []
        state = fly((x, y, vx, vy), dt, method, **air) if y or vy else (0, 0, vx, 0)
        x = state[0] if has_drag and (y or vy) else x + vx * dt
        states.append((x, *state[1:]) if state[1] > 0 else (x, 0.0, state[2], 0.0))
        for index, centre in enumerate(course.positions):
            if hits(before, states[-1], centre, reach, course.hurdle_height, collision):
                return Outcome(False, cleared, index, frame + 1, x, tuple(jumps), states)
        cleared = sum(x > centre + course.thickness / 2 for centre in course.positions)
        if x >= course.length:
            return Outcome(True, cleared, -1, frame + 1, x, tuple(jumps), states)
    raise AssertionError("the runner never arrived")
