import gc
import signal

import matplotlib
import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import pykine as pk
from pykine import _core

# A shell starts background jobs with SIGINT ignored, and the tests of Ctrl-C would then never end.
signal.signal(signal.SIGINT, signal.default_int_handler)
# At the usual rate, looking for garbage among all that tests import takes a seventh of the time.
gc.set_threshold(50_000)
matplotlib.use("Agg")
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _names_for_examples(doctest_namespace):
    doctest_namespace.update(np=np, pk=pk)


@pytest.fixture(params=[1, 2, 4, 8], ids="width{}".format)
def width(request):
    """Run the test at each vector width that this machine has."""
    try:
        if _core.vector_width(request.param) != request.param:
            pytest.skip(f"no vectors of width {request.param} here")
        yield request.param
    finally:
        _core.vector_width(0)


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    import matplotlib.pyplot as plt

    plt.close("all")
