"""A call takes its inputs, its outputs and a constant, and gives it all back."""

import contextlib
import gc
import sys
import tracemalloc
import warnings

import numpy as np
import pytest
from boundary.entry_points import CALLS, lead

import pykine as pk


@contextlib.contextmanager
def tracing():
    gc.freeze()  # so that a collection need not walk all that was imported
    tracemalloc.start()
    try:
        yield
    finally:
        tracemalloc.stop()
        gc.unfreeze()


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.int32])
def test_a_broadcast_or_converted_input_is_never_expanded(dtype):
    speeds, heights = np.ones((1500, 1), dtype), np.ones((1500, 1500), dtype)
    with tracing():
        flight = pk.flight(speeds, np.linspace(0, 1, 1500), height=heights)
        peak = tracemalloc.get_traced_memory()[1]
    assert 0 <= peak - 6 * flight.range.nbytes < 2_000_000


@pytest.mark.parametrize("call", CALLS, ids=repr)
def test_repeated_calls_and_errors_leak_nothing(call):
    name, values = lead(call)
    bad = np.array([np.inf])

    def work(times):
        for _ in range(times):
            call(**{name: values})
            with contextlib.suppress(ValueError):
                call(**{name: bad})
            with warnings.catch_warnings(action="ignore"):
                pk.flight(20, 1, dt=[1e-20])
        getattr(sys, "_clear_internal_caches", getattr(sys, "_clear_type_cache", None))()
        gc.collect()  # which also empties the interpreter's free lists
        return tracemalloc.get_traced_memory()[0], sys.getrefcount(values), sys.getrefcount(bad)

    with tracing():
        work(10)
        # Caches fill and tables grow in bursts; a leak shows in every round.
        rounds = [work(10) for _ in range(4)]
    assert (
        np.diff([memory for memory, *_ in rounds]).min() < 10 * 24
    )  # less than one float per call
    assert rounds[0][1:] == rounds[-1][1:]
