"""What surrounds the kernels: threads, one call, memory, growth with size, Ctrl-C and import."""

import os
import signal
import subprocess
import sys
import threading
import time
import tracemalloc

import numpy as np

import pykine as pk
from benchmarks.batch import flights
from benchmarks.harness import Row, best_times


def two_workers():
    batch = flights(2 * 10**6)

    def with_workers(count):
        with pk.set_workers(count):
            return pk.flight(**batch)

    one, two = best_times(lambda: with_workers(1), lambda: with_workers(2))
    return Row(
        "Two workers against one", one / two, "x", 1.8, f"{2 / two:.1f} million true flights/s"
    )


def scalar_call(name, target, **air):
    (seconds,) = best_times(lambda: [pk.flight(30.0, 0.8, **air) for _ in range(500)])
    return Row(f"One scalar call {name}", seconds / 500 * 1e6, " µs", target, "", at_most=True)


def growth():
    """Fly two grids, whose inputs are tiny unless they get expanded."""

    def grid(rows):
        return pk.flight(
            np.linspace(5, 60, rows)[:, None], np.linspace(0.1, 1.4, 1000), quadratic_drag=0.01
        )

    spare = []
    for rows in (1000, 10_000):
        tracemalloc.start()
        outputs = 6 * grid(rows).range.nbytes
        spare.append((tracemalloc.get_traced_memory()[1] - outputs) / 1e6)
        tracemalloc.stop()
    detail = f"{spare[0]:.2f} MB for 1e6"
    yield Row("Memory beyond the results, 1e7 flights", spare[1], " MB", None, detail, at_most=True)
    small, large = best_times(lambda: grid(1000), lambda: grid(10_000), rounds=2)
    yield Row("Time for 1e7 flights over 1e6", large / small, "x", None, "10x is linear")


def ctrl_c():
    sent = []

    def interrupt():
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pk.set_workers(2):
            threading.Timer(0.3, interrupt).start()
            pk.flight(np.full(1000, 20), 1, dt=1e-12, method="rk4", max_steps=10**15)
    except KeyboardInterrupt:
        delay = time.perf_counter() - sent[0]
    signal.signal(signal.SIGINT, previous)
    return Row("From Ctrl-C to the prompt", 1e3 * delay, " ms", 500, "two workers", at_most=True)


def import_time():
    with_bytecode = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as an installed package has

    def seconds(module):
        script = (
            f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
        )
        return float(subprocess.check_output([sys.executable, "-c", script], env=with_bytecode))

    ours, numpy = np.min([(seconds("pykine"), seconds("numpy")) for _ in range(15)], axis=0)
    detail = f"{1e3 * ours:.0f} against {1e3 * numpy:.0f} ms"
    return Row("`import pykine` over `import numpy`", ours / numpy, "x", 1.5, detail, at_most=True)


def rows():
    yield two_workers()
    yield scalar_call("in a vacuum", 20)
    yield scalar_call("with drag", 40, quadratic_drag=0.01, wind=2.0)
    yield from growth()
    yield ctrl_c()
    yield import_time()
