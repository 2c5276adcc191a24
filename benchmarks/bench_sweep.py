"""The manual's sweep of 100 million flights on Dask, in a process of its own."""

import importlib.util
import subprocess
import sys

from benchmarks.harness import Row

SCRIPT = """
import resource, sys, time
import dask.array as da, numpy as np, pykine as pk

speed, angle = da.linspace(5, 60, 10_000, chunks=50)[:, None], np.linspace(5, 85, 10_000)
start = time.perf_counter()
pk.flight(speed, angle, degrees=True, quadratic_drag=0.01, wind=-3).range.max(axis=1).compute()
seconds = time.perf_counter() - start
if sys.platform == "linux":  # where getrusage would count the parent's peak too
    peak = 1024 * int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
else:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(seconds, peak)
"""


def rows():
    if importlib.util.find_spec("dask") and importlib.util.find_spec("resource"):
        seconds, peak = map(float, subprocess.check_output([sys.executable, "-c", SCRIPT]).split())
        detail = f"{seconds:.0f} s on every core; the results alone would take 4,800 MB"
        yield Row("Peak memory of 1e8 flights on Dask", peak / 1e6, " MB", None, detail)
