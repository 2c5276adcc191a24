"""Each kernel beside one part of the hardware: the processor's divider, or its memory."""

import math

import numba
import numpy as np

import pykine as pk
from benchmarks.batch import flights
from benchmarks.harness import Row, best_times

CACHED, PASSES = 1024, 2000
# A true flight of this batch takes about 12 steps, and one more for each of its two events.
# A step has 12 square roots and 2 divisions.
STEPS_PER_FLIGHT = 14


@numba.njit(error_model="numpy")
def roots(values, out):
    for _ in range(PASSES):
        for i in range(len(values)):
            out[i] = math.sqrt(values[i])


@numba.njit(error_model="numpy")
def quotients(values, out):
    for _ in range(PASSES):
        for i in range(len(values)):
            out[i] = 3.0 / values[i]


def near_divider(name, call, units, root_count, division_count):
    """Set a call's time against that of its square roots and divisions alone."""
    values, out = np.linspace(1.1, 9.9, CACHED), np.empty(CACHED)
    own, *others = best_times(call, lambda: roots(values, out), lambda: quotients(values, out))
    least = np.dot(others, (root_count, division_count)) / (CACHED * PASSES)
    detail = f"{units / own / 1e6:,.4g} of {1e-6 / least:,.4g} million/s on the divider alone"
    return Row(f"Share of the divider's rate: {name}", 100 * least * units / own, "%", None, detail)


def rows():
    many, few = flights(1 << 18), flights(8192)
    counts = 12 * STEPS_PER_FLIGHT, 2 * STEPS_PER_FLIGHT
    yield near_divider("true flights", lambda: pk.flight(**many), 1 << 18, *counts)

    for method in ("semi_implicit_euler", "rk4"):

        def loop(method=method):
            return pk.flight(**few, dt=1 / 240, method=method, landing="interpolate")

        yield near_divider(
            f"`{method}` steps", loop, loop().frames.sum(), pk.METHODS[method].evaluations, 0
        )

    def ropes():
        lengths, rope = np.linspace(24, 96, 4096), {"gravity": 0.125, "dt": 1, "scheme": "project"}
        return pk.pendulum.damping(lengths, 1, cycles=10, arithmetic="fixed", **rope)

    yield near_divider("fixed-point rope frames", ropes, 10.25 * ropes().period.sum(), 1, 2)

    speed, angle, height, _, _ = flights(10**6).values()
    own, least = best_times(
        lambda: pk.flight(speed, angle, height=height),
        lambda: [values.copy() for values in (speed, angle, height) * 2],
    )
    detail = f"{1e3 * own:.1f} ms, where copying six new arrays takes {1e3 * least:.1f}"
    yield Row(
        "Share of the memory's rate: closed-form flights", 100 * least / own, "%", None, detail
    )
