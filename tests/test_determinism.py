"""Frame loops and fixed point give the same bits at every width and worker count, everywhere.

CI also runs this file on builds by Clang and Zig, in strict C11, for aarch64 and for Windows. That
the bits are the right ones is for the tests against plain Python loops to say; a hash changes only
with a recipe.
Nothing here passes through the C library's sine or arctangent, whose last bit varies: flights start
from ``velocity=``, ropes from right angles, and no angle is hashed.
"""

import hashlib
import itertools

import numpy as np
import pytest

import pykine as pk


def spread(low, high, count, stride):
    """Numbers in a scrambled order, by exact arithmetic rather than a generator that may change."""
    return low + (high - low) * (np.arange(count) * stride % 1009 / 1009)


def mixed_air(count):
    """No drag, either kind and both, side by side in the lanes."""
    return {
        "quadratic_drag": np.maximum(spread(-0.05, 0.05, count, 101), 0),
        "linear_drag": np.maximum(spread(-0.2, 0.2, count, 211), 0),
        "wind": spread(-6, 14, count, 307),
    }


def steps(count=100_001):
    state = [spread(-30, 30, count, stride) for stride in (401, 503, 601, 701)]
    for method in pk.METHODS:
        yield from pk.step(
            *state, spread(0.001, 0.1, count, 809), method=method, **mixed_air(count)
        )


def flights(count=1001):
    launch = {
        "velocity": (spread(-20, 40, count, 401), spread(-5, 30, count, 503)),
        "height": np.maximum(spread(-10, 10, count, 601), 0),
        "dt": spread(0.005, 0.05, count, 809),
    }
    landings = ("refine", "interpolate", "frame", "lookahead")
    for method, landing in itertools.product(pk.METHODS, landings):
        flight = pk.flight(**launch, **mixed_air(count), method=method, landing=landing)
        yield from (flight.time, flight.range, flight.apex, flight.apex_time, flight.frames)


def bounces(count=301):
    height, dt = spread(0.5, 5, count, 401), spread(0.005, 0.05, count, 809)
    ball = {"restitution": spread(0.5, 1, count, 503), **mixed_air(count)}
    for method, contact in itertools.product(pk.METHODS, ("reverse", "clamp", "mirror")):
        yield pk.bounce(height, dt, bounces=4, method=method, contact=contact, **ball).peaks


def races(count=1001):
    course = pk.hurdles.Course(32, [8, 16, 24], 0.8)
    entrants = {
        "max_speed": spread(4, 11, count, 401),
        "acceleration": spread(2, 10, count, 503),
        "body_width": spread(0.4, 0.7, count, 601),
        "dt": spread(0.015, 0.04, count, 809),
    }
    for method, collision in itertools.product(pk.METHODS, ("swept", "frame")):
        rules = {"method": method, "collision": collision}
        race = pk.hurdles.race(course, **entrants, **mixed_air(count), **rules)
        yield from (race.x, race.frames, race.hit_index)


def ropes(arithmetic, count=301):
    """Ropes that finish, stall, overflow and are unknown."""
    k = np.arange(count)
    batch = {
        "length": np.where(k % 17 == 3, np.nan, 20.0 + k % 44),
        "angle": 90.0 * (k % 4),
        "velocity": (0.25 * (k % 7), 0),
        "kick": 0.25 * (k % 3),
    }
    batch |= {"gravity": 0.125, "dt": 1, "degrees": True, "arithmetic": arithmetic}
    formats = [{"frac_bits": 5 + k % 21, "rounding": r} for r in ("truncate", "floor", "nearest")]
    for scheme in ("pullback", "project", "shake", "spring"):
        for number_format in formats if arithmetic == "fixed" else [{}]:
            rope = batch | number_format | {"scheme": scheme}
            rope["stiffness"] = 0.25 if scheme == "spring" else None
            path = pk.pendulum.swing(frames=500, **rope)
            yield from (values[:, :201] for values in (path.x, path.y, path.vx, path.vy))
            # The hashes come from version 0.1.0, whose period for a bob that went over the top was
            # false. So the periods of those bobs are left out.
            x, y = path.x, path.y
            over = (x[:, :-1] != 0) & (x[:, :-1] * x[:, 1:] <= 0) & (y[:, 1:] >= 0)
            yield np.where(over.any(axis=1), 0, pk.pendulum.damping(cycles=2, **rope).period)


def own_loops(arithmetic, count=301):
    """Every stage but exponential drag, whose factor comes from the C library."""
    loops = pk.loops
    stages = (
        loops.push(-2.6, when="frame >= 1 and abs(vx) > 3"),
        loops.first(loops.fall(0.5, when="held and -4 < vy <= 4"), loops.fall()),
        loops.first(loops.drag("divide", when="vy > 0"), loops.drag("subtract")),
        loops.assign(vy=2.5, when="not held and vy > 2.5"),
        loops.damp(vx=0.97, vy=0.99),
        loops.move(),
        loops.snap(when="frame == 9"),
    )
    call = {
        "gravity": spread(8, 30, count, 101),
        "linear_drag": spread(0.1, 0.9, count, 211),
        "dt": spread(0.02, 0.05, count, 809),
        "hold_frames": np.arange(count) % 23,
    }
    vx, vy = spread(-20, 40, count, 401), spread(1, 30, count, 503)
    bits = 22 if arithmetic == "fixed" else None
    for substeps in (1, 3):
        call["method"] = pk.loops.Loop(
            *stages, substeps=substeps, arithmetic=arithmetic, frac_bits=bits
        )
        for landing in ("frame", "interpolate"):
            flight = pk.flight(velocity=(vx, vy), landing=landing, **call)
            yield from (flight.time, flight.range, flight.apex, flight.apex_time, flight.frames)
        yield from pk.step(vy, vx, vx, vy, frame=np.arange(count) % 11, **call)
        yield pk.state_at(velocity=(vx, vy), y=-1, **call).x
        yield pk.hurdles.gap(abs(vx), vy, span=0.5, rise=-1, coyote=0.1, **call).far


STORED = {
    "steps": (steps, "100184ee0733cd0c"),
    "flights": (flights, "cad7360493d46205"),
    "bounces": (bounces, "96b9fd564fcc4cd8"),
    "races": (races, "d44f5150105dec6c"),
    "float64 loops": (lambda: own_loops("float64"), "d365962973e5a8f1"),
    "float32 loops": (lambda: own_loops("float32"), "be5a1daacbb0d641"),
    "fixed loops": (lambda: own_loops("fixed"), "4eaf180e06d3c88f"),
    "float64 ropes": (lambda: ropes("float64"), "e2ba3055a3da3129"),
    "float32 ropes": (lambda: ropes("float32"), "495260e285df98ac"),
    "fixed ropes": (lambda: ropes("fixed"), "377ed9db096aa715"),
}


def fingerprint(arrays):
    digest = hashlib.sha256()
    for values in arrays:
        assert np.isfinite(values).mean() > 0.5
        # The sign of a NaN differs between processors, and means nothing.
        digest.update(np.where(np.isnan(values), -1, values).astype("<f8").tobytes())
    return digest.hexdigest()[:16]


@pytest.mark.filterwarnings("ignore::pykine.SimulationWarning")
@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("name", STORED)
def test_results_have_the_stored_hash(name, workers, width):
    results, stored = STORED[name]
    with pk.set_workers(workers):
        assert fingerprint(results()) == stored
