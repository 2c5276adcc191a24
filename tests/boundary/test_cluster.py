"""A sweep on a real Dask cluster: two worker processes, on loopback."""

import os

import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster

import pykine as pk


@pytest.mark.filterwarnings(
    "ignore::ResourceWarning", "ignore::pytest.PytestUnraisableExceptionWarning"
)
def test_a_sweep_runs_in_two_worker_processes():
    speeds, angles = np.linspace(5, 60, 400), np.linspace(0.1, 1.4, 250)
    air = {"quadratic_drag": 0.01, "wind": 2}
    setup = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with (
        LocalCluster(**setup, scheduler_kwargs={"dashboard_address": "127.0.0.1:0"}) as cluster,
        Client(cluster) as client,
    ):
        lazy = da.from_array(speeds, chunks=50)
        flights = pk.flight(lazy[:, None], angles, **air)
        ropes = pk.pendulum.damping(lazy, 1, cycles=1, arithmetic="fixed", frac_bits=16)
        ranges, periods = client.gather(client.compute([flights.range, ropes.period]))
        assert len(set(client.run(os.getpid).values()) - {os.getpid()}) == 2
    assert np.array_equal(ranges, pk.flight(speeds[:, None], angles, **air).range)
    assert np.array_equal(
        periods, pk.pendulum.damping(speeds, 1, cycles=1, arithmetic="fixed", frac_bits=16).period
    )
