"""Run the benchmarks and print a Markdown table: `python -m benchmarks [name ...]`."""

import importlib
import platform
import sys
from pathlib import Path

import numpy as np

import pykine as pk

available = [path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")]
names = sys.argv[1:] or sorted(available)
if unknown := set(names) - set(available):
    sys.exit(f"No benchmark called {', '.join(unknown)}. Choose from {', '.join(available)}.")

print(f"{platform.machine()}, {pk.vector_path()}, {pk.get_workers()} cores; ", end="")
print(f"Python {platform.python_version()}, NumPy {np.__version__}\n")
print("| Workload | Measured | Target | Met | Detail |\n| --- | --- | --- | --- | --- |")
for name in names:
    with pk.set_workers(1):  # as the peers have; the row on threads sets its own
        for row in importlib.import_module(f"benchmarks.bench_{name}").rows():
            print(row, flush=True)
