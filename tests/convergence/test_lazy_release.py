"""Lazy results of `error` and `max_step` that version 0.1.0 pickled can still be computed.

Running this file writes the pickle. Only that version may do so, as in tests/release/record.py.
"""

import lzma
import pickle
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import pykine as pk
from pykine._boundary import containers
from pykine.convergence._methods import heun

STORED = Path(__file__).with_name("lazy_release.pickle.xz")
RELAXES = pk.convergence.Problem(np.subtract, [1.0, 2.0], 2)  # y' = t - y
CALLS = {
    "error": partial(pk.convergence.error, heun, problem=RELAXES),
    "max_step": partial(pk.convergence.max_step, "rk4", problem=RELAXES),
}
VALUES = np.array([0.1, 0.01])


@pytest.mark.parametrize("name", CALLS)
def test_its_task_gives_the_result_that_it_gave_then(name):
    task, then = pickle.loads(lzma.decompress(STORED.read_bytes()))[name]
    np.testing.assert_allclose(task(VALUES), then, rtol=1e-8)


def record(call):
    """Return what a Dask graph would hold of pykine, and the result."""
    apply, tasks = containers.apply, []

    def watch(compute, outputs, *values):
        tasks.append(partial(containers._run_chunk, compute, outputs, {}))
        return apply(compute, outputs, *values)

    containers.apply = watch
    result = call(VALUES)
    containers.apply = apply
    return tasks[-1], result


if __name__ == "__main__":
    assert not hasattr(pk.convergence, "adapt") and np.__version__ == "1.26.0", __doc__
    STORED.write_bytes(lzma.compress(pickle.dumps({n: record(c) for n, c in CALLS.items()}, 4)))
