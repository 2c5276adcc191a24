"""Marks one file, in a process of its own. It is given three paths: task, file and report."""

from __future__ import annotations

import faulthandler
import json
import math
import os
import pickle
import sys
import traceback
import types
from pathlib import Path

from pykine.convergence import adapt
from pykine.convergence._diagnosis import diagnosis_of
from pykine.convergence._examination import examine
from pykine.convergence._forms import StepperError
from pykine.convergence._runner import Runner
from pykine.convergence._study import IN_FLOAT32
from pykine.testing._processes import Task
from pykine.testing._steppers import shortfall
from pykine.testing._windows_job import end_children_with_this_process


def _load(source: bytes, path: Path) -> types.ModuleType:
    if b"matplotlib" in source or b"pylab" in source:
        from pykine.testing._plot_windows import never_open

        never_open()
    module = sys.modules["submission"] = types.ModuleType("submission")
    module.__file__, sys.argv = str(path), [str(path)]
    sys.path.append(str(path.parent))  # last, so that a classmate's random.py shadows nothing
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


def _describe(error: BaseException, path: Path) -> str:
    if isinstance(error, StepperError):
        return str(error)
    kind = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return f"It does not parse: {kind} in line {error.lineno}: {error.msg}."
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)]
    where = f" in line {lines[-1]}" if lines else ""
    if isinstance(error, EOFError) and error.args == ("EOF when reading a line",):
        return f"It waits for input(){where}. Put that under `if __name__ == '__main__':`."
    try:
        text = f"It raises {kind}{where}: {error}"
    except Exception:  # the file's own kind of error may have a fault too
        return f"It raises {kind}{where}."
    if isinstance(error, FileNotFoundError) and lines:
        return f"{text}. Note that each file is run in an empty folder."
    return text


def _mark(task: Task, path: Path, report: Path) -> None:
    def write(message: str, order: float = math.nan, passed: bool = False) -> None:
        report.write_text(json.dumps([passed, order, message]))

    try:
        if b"\0" in (source := path.read_bytes()):
            return write("It is not UTF-8 text. Save it as a plain .py file, in UTF-8.")
        defined = vars(_load(source, path))
        if not callable(step := defined.get(task.function)):
            own = [n for n, v in defined.items() if getattr(v, "__module__", "") == "submission"]
            return write(f"It has no function {task.function}. It has: {', '.join(own) or 'none'}.")
        if task.signature is not None:
            step = adapt(step, task.signature)
        runner = Runner.of(step, task.problem, task.form, task.positions_only)
        found = examine(runner, task.problem is None)
    except BaseException as error:
        return write(_describe(error, path))
    order = found.study.order
    if not (headline := shortfall(found, task.order, task.at_least)):
        text = f"It converges at order {order:.2f}." if order > 0 else "It reaches round-off."
        return write(text + f" {IN_FLOAT32}" * (IN_FLOAT32 in found.study.reason), order, True)
    write(headline, order)  # which stands if the time runs out during the diagnosis
    write(f"{headline} {diagnosis_of(found, task.order).cause}", order)


if __name__ == "__main__":
    end_children_with_this_process()
    _task, _path, _report = map(Path, sys.argv[1:])
    _asked = pickle.loads(_task.read_bytes())
    with open(_report.with_suffix(".log"), "w") as _log:
        # This timer starts after pykine has loaded, and fires even inside a call into C.
        faulthandler.enable(_log)
        faulthandler.dump_traceback_later(_asked.timeout, exit=True, file=_log)
        _mark(_asked, _path, _report)
        os._exit(0)  # without waiting for any thread that the file has started
