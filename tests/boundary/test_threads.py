"""Workers, Ctrl-C, the GIL, and other people's threads and processes."""

import concurrent.futures
import math
import multiprocessing
import os
import signal
import sys
import threading

import numpy as np
import pytest
from flights.references import wide_batch

import pykine as pk
from pykine._boundary.parallel import blocks

BATCH = wide_batch(seed=8, count=20_000)
ENDLESS = {"max_steps": 10**15}
# Each would run for hours, so a test of one can end only if the call is really stopped.
LONG_CALLS = {
    "one frame loop": lambda: pk.flight(20, 1, dt=1e-12, **ENDLESS),
    "many frame loops": lambda: pk.flight(np.full(5000, 20), 1, dt=1e-12, **ENDLESS),
    "a grid of frame loops": lambda: pk.flight(
        np.full((3000, 1), 20), [1, 2], dt=[1e-12], **ENDLESS
    ),
    "aim": lambda: pk.aim(np.broadcast_to(5.0, 10**8), 1, 20, quadratic_drag=0.1),
    "jump_speed": lambda: pk.jump_speed([1, 2], dt=1e-12, **ENDLESS),
    "bounce": lambda: pk.bounce([1, 2], 1e-12, **ENDLESS),
    "window": lambda: pk.hurdles.window([8, 9], 6, dt=1e-12, **ENDLESS),
    "race": lambda: pk.hurdles.race(dt=[1e-11, 1e-11], **ENDLESS),
    "damping": lambda: pk.pendulum.damping([1, 2], 1, cycles=10**6, dt=1e-6, **ENDLESS),
    "error": lambda: pk.convergence.error("rk4", 1e-11, **ENDLESS),
}


def ranges():
    return pk.flight(**BATCH).range


@pytest.mark.parametrize("shape", [(1000,), (7, 13), (3, 1, 50), (2, 3, 4, 5)])
@pytest.mark.parametrize("size", [1, 6, 49, 5000])
def test_blocks_cover_a_shape_once_and_in_order(shape, size):
    flat = np.arange(math.prod(shape))
    parts = [
        (first, count, flat.reshape(shape)[block].ravel())
        for first, count, block in blocks(shape, size)
    ]
    assert np.array_equal(np.concatenate([part for _, _, part in parts]), flat)
    assert all(part[0] == first and len(part) == count <= size for first, count, part in parts)


@pytest.mark.filterwarnings("ignore:wind does nothing")
def test_a_flight_does_not_depend_on_its_place_in_the_batch(width):
    order = np.random.default_rng(9).permutation(20_000)
    expected = ranges()
    assert np.array_equal(
        pk.flight(**{n: v[order] for n, v in BATCH.items()}).range, expected[order]
    )
    alone = [pk.flight(**{n: v[i] for n, v in BATCH.items()}).range for i in range(100)]
    assert alone == expected[:100].tolist()


def test_the_limits_on_workers(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    cores = pk.get_workers()
    for text, expected in {"1": 1, "1,4": 1, "0": cores, "many": cores, "9999": cores}.items():
        monkeypatch.setenv("OMP_NUM_THREADS", text)
        assert pk.get_workers() == expected
    with pk.set_workers(1):
        assert pk.get_workers() == 1
    assert pk.get_workers() == cores
    with pytest.raises(ValueError, match="n must be at least 1"):
        pk.set_workers(0)


def test_failures_in_any_thread_make_one_warning():
    dt = np.full(5000, 0.01)
    dt[[1234, 4999]] = 1e-20
    with pytest.warns(
        pk.SimulationWarning, match=r"2 of 5,000 elements \(the first at index 1234\)"
    ) as caught:
        pk.flight(20, 1, dt=dt)
    assert len(caught) == 1


def test_progress_is_shown_on_request(capsys):
    with pk.show_progress():
        ranges()
    assert capsys.readouterr().err.endswith("100% of 20,000\n")
    ranges()
    assert capsys.readouterr().err == ""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops_a_call_that_has_let_go_of_the_gil(name):
    expected = pk.flight(20, 1, dt=0.01)
    with pytest.raises(KeyboardInterrupt):
        # The timer is a Python thread, so it can fire only if the call has released the GIL.
        threading.Timer(0.15, os.kill, (os.getpid(), signal.SIGINT)).start()
        LONG_CALLS[name]()
    assert not [thread for thread in threading.enumerate() if thread.name == "pykine"]
    assert pk.flight(np.full(600, 20), 1, dt=0.01).range[-1] == expected.range


def test_calls_from_many_threads():
    expected = ranges()
    with concurrent.futures.ThreadPoolExecutor(6) as pool:
        assert all(
            np.array_equal(found, expected) for found in pool.map(lambda _: ranges(), range(6))
        )


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize(
    "start", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods()))
)
def test_calls_from_child_processes(start):
    expected = pk.flight(BATCH["speed"], 1, quadratic_drag=0.01)  # with threads, before the fork
    with concurrent.futures.ProcessPoolExecutor(1, multiprocessing.get_context(start)) as pool:
        assert (
            pool.submit(pk.flight, BATCH["speed"], 1, quadratic_drag=0.01).result(120) == expected
        )
