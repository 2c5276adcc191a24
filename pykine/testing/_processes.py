"""Starts a process for each file that is to be marked, and ends it. `_marker.py` runs inside."""

from __future__ import annotations

import contextlib
import json
import math
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from pykine import _settings

Row: TypeAlias = tuple[bool, float, str]  # passed, order and message

_TIME_TO_START = 30.0  # s, for Python and pykine to load on a busy machine


class Task(NamedTuple):
    """The checked arguments of `grade`."""

    function: str
    order: int
    signature: str | None
    timeout: float
    problem: Any
    form: str
    at_least: bool
    positions_only: bool


class _Marking:
    """One file's process. It works in an empty folder, with no input and nowhere to print."""

    def __init__(self, task: Path, path: Path, folder: Path, timeout: float) -> None:
        self.path, self.report, self.timeout = path, folder / "report.json", timeout
        (folder / "work").mkdir(parents=True)
        # The same pykine and libraries as here, and a thread each, for the files share the cores.
        libraries = [str(Path(__file__).parents[2]), *map(os.path.abspath, filter(None, sys.path))]
        settings = {"MPLBACKEND": "agg", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        start = (
            "import json, runpy, sys; sys.path += json.loads(sys.argv.pop()); "
            "sys.path.insert(0, sys.argv.pop()); import pykine; del sys.path[0]; "
            "runpy.run_module('pykine.testing._marker', run_name='__main__')"
        )
        arguments = [task, path, self.report, libraries[0], json.dumps(libraries[1:])]
        self.deadline = time.monotonic() + timeout + _TIME_TO_START
        self.process = subprocess.Popen(
            [sys.executable, "-B", "-c", start, *map(str, arguments)],
            cwd=folder / "work",
            env=os.environ | settings,
            stdin=subprocess.PIPE,  # on Windows, input() would take DEVNULL for a console
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self.process.stdin
        self.process.stdin.close()

    @property
    def is_over(self) -> bool:
        return self.process.poll() is not None or time.monotonic() > self.deadline

    def stop(self) -> None:
        """End the process, and any that it has started."""
        if sys.platform != "win32":  # there, see _windows_job.py
            with contextlib.suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.wait()

    def row(self) -> Row:
        code, log = self.process.poll(), ""
        self.stop()
        with contextlib.suppress(OSError, ValueError, TypeError):
            passed, order, message = json.loads(self.report.read_text())
            return bool(passed), float(order), str(message)
        with contextlib.suppress(OSError):
            log = self.report.with_suffix(".log").read_text(errors="replace")
        name = self.path.name.encode("ascii", "backslashreplace").decode()  # as the log has it
        line = re.search(re.escape(name) + r'", line (\d+)', log)
        where = f", in line {line[1]}" if line else ""
        if code is None or log.startswith("Timeout"):
            return False, math.nan, f"It timed out: still running after {self.timeout:g} s{where}."
        return False, math.nan, f"It crashed or ended Python, with exit code {code}{where}."


def mark_all(paths: list[Path], task: bytes, timeout: float) -> list[Row]:
    rows: dict[int, Row] = {}
    running: dict[int, _Marking] = {}
    report = _settings.current.progress or _settings._ProgressBar()
    with tempfile.TemporaryDirectory(prefix="pykine-", ignore_cleanup_errors=True) as folder:
        (task_file := Path(folder, "task")).write_bytes(task)
        try:
            report(0, len(paths))
            while len(rows) < len(paths):
                index = len(rows) + len(running)
                if index < len(paths) and len(running) < _settings.get_workers():
                    own = Path(folder, str(index))
                    running[index] = _Marking(task_file, paths[index], own, timeout)
                    continue
                time.sleep(0.01)
                for index in [i for i, marking in running.items() if marking.is_over]:
                    rows[index] = running[index].row()
                    del running[index]
                    report(len(rows), len(paths))
        finally:
            for marking in running.values():
                marking.stop()
    return [rows[index] for index in range(len(paths))]
