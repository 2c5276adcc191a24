"""Each engine's own loop: 10,000 arcs at 60 frames a second."""

import numpy as np

import pykine as pk
from benchmarks.batch import flights
from benchmarks.harness import Row, best_times, by_width
from benchmarks.peers.numba_engines import ENGINES

DT, ARCS = 1 / 60, 10_000


def compare(engine):
    batch = {name: flights(ARCS)[name] for name in ("speed", "angle", "height")}
    damping = 0.0 if engine == "godot_character" else 0.1  # Godot's default for rigid bodies
    each_damping = np.full(ARCS, damping)

    def ours():
        return pk.flight(**batch, linear_drag=damping, dt=DT, method=engine)

    def peer():
        return ENGINES[engine](*batch.values(), each_damping, DT)

    flown = ours()
    same = flown.time, flown.range, flown.apex, flown.apex_time, flown.frames
    assert np.array_equal(peer()[[0, 1, 2, 3, 6]], same)
    own, other = best_times(ours, peer)
    detail = f"{1e3 * own:.2f} against {1e3 * other:.2f} ms for {ARCS:,} arcs, the same bits"
    return Row(
        f"The `{engine}` Loop against scalar Numba", other / own, "x", by_width(3, 2), detail
    )


def rows():
    yield from map(compare, ENGINES)
