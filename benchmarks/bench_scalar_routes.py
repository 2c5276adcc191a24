"""What runs one element at a time, and so costs more than a flight in the lanes."""

import pykine as pk
from benchmarks.batch import flights
from benchmarks.harness import Row, best_times

COUNT = 2048


def rows():
    speed, angle, height, drag, wind = flights(COUNT).values()
    air = {"quadratic_drag": drag, "wind": wind}
    target = pk.state_at(speed, angle, t=0.5, **air)
    calls = {
        "`flight` with linear drag alone": lambda: pk.flight(speed, angle, linear_drag=drag),
        "`flight` onto a ledge, with drag": lambda: pk.flight(speed, angle, height=-height, **air),
        "`state_at` with drag": lambda: pk.state_at(speed, angle, t=1, **air),
        "`optimal_angle` with drag": lambda: pk.optimal_angle(speed, **air),
        "`required_speed` with drag": lambda: pk.required_speed(target.x, target.y, angle, **air),
        "`envelope` with drag": lambda: pk.envelope(target.x, speed, **air),
        "`aim` with drag": lambda: pk.aim(target.x, target.y, speed, **air),
    }
    for name, seconds in zip(calls, best_times(*calls.values(), rounds=2), strict=True):
        yield Row(name, 1e6 * seconds / COUNT, " µs", None, "per element")
