"""Marks a class: each file in a process of its own, and a row for each."""

from __future__ import annotations

import glob
import itertools
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from pykine._boundary.messages import brief
from pykine._boundary.options import flag, whole_number
from pykine._boundary.parameter import Parameter
from pykine._result import Result, html_table
from pykine.convergence._cases import case_for
from pykine.convergence._runner import check_form
from pykine.convergence._signature import parse
from pykine.testing import _shipping
from pykine.testing._processes import Task, mark_all

if TYPE_CHECKING:
    from pykine.convergence._forms import Form
    from pykine.convergence._problem import ProblemLike

_TIMEOUT = Parameter("timeout", "s", "positive")
_LONGEST_TIMEOUT = 86_400.0  # s
_LONGEST_MESSAGE = 1000
# Where a spreadsheet would start a formula, whether it splits rows at commas or at semicolons.
_FORMULA = re.compile(r'(^|;)(?=[\s"]*[=+\-@])')


@dataclass(frozen=True, repr=False, eq=False)
class Grades(Result):
    """A row for each file. `grade` returns one.

    In ``to_pandas()``, text that a spreadsheet would take for a formula starts with an apostrophe,
    so that the table is safe to save.

    Attributes
    ----------
    name : ndarray of str
        The file's path, from the folder that all the files share.
    passed : ndarray of bool
    order : ndarray
        As measured; NaN if it does not converge, or does not run.
    message : ndarray of str

    Examples
    --------
    >>> grades = pk.testing.grade("class/*.py", "step", order=4)  # doctest: +SKIP
    >>> grades.to_pandas().to_csv("marks.csv")  # doctest: +SKIP
    """

    name: np.ndarray
    passed: np.ndarray
    order: np.ndarray
    message: np.ndarray

    def __len__(self) -> int:
        return len(self.name)

    def _columns(self) -> dict[str, Any]:
        columns = self._shown()
        for text in ("name", "message"):
            columns[text] = np.array([_FORMULA.sub(r"\1'", cell) for cell in columns[text]])
        return columns

    def _cells(self) -> list[list[str]]:
        rows = zip(*(column.tolist() for column in self._shown().values()), strict=True)
        return [
            [name, "yes" if passed else "no", f"{order:.2f}".replace("nan", ""), message]
            for name, passed, order, message in rows
        ]

    def _caption(self) -> str:
        return f"Grades: {self.passed.sum()} of {len(self)} passed"

    def __repr__(self) -> str:
        rows = [list(self._shown()), *self._cells()]
        width = max(len(row[0]) for row in rows)
        lines = (f"{a:{width}}  {b:6}  {c:>5}  {message}" for a, b, c, message in rows)
        return "\n".join([self._caption(), *lines])

    def _repr_html_(self) -> str:
        return html_table(self._caption(), list(self._shown()), self._cells())


def _plain(text: str) -> str:
    """Keep text to one printable line."""
    text = " ".join(text[: 4 * _LONGEST_MESSAGE].split())
    text = "".join(c if c.isprintable() else "?" for c in text)
    return text if len(text) <= _LONGEST_MESSAGE else text[: _LONGEST_MESSAGE - 3] + "..."


def _paths(files: Any) -> list[Path]:
    found: list[Any]
    if isinstance(files, str | os.PathLike):
        pattern = os.path.expanduser(files)
        if os.path.isdir(pattern):
            pattern = os.path.join(glob.escape(pattern), "*.py")
        found = [pattern] if os.path.isfile(pattern) else sorted(glob.glob(pattern, recursive=True))
        if not (found := [name for name in found if os.path.isfile(name)]):
            raise ValueError(f"No file matches {pattern!r}, from the folder {os.getcwd()}.")
    else:
        found = list(files) if isinstance(files, Iterable) else [None]
        if not all(isinstance(name, str | os.PathLike) for name in found):
            raise TypeError(f"files must be a glob or a list of paths, not {brief(files)}.")
        if not found:
            raise ValueError("files must hold at least one path.")
    return [Path(os.path.abspath(name)) for name in found]


def _names(paths: list[Path]) -> list[str]:
    """Leave out the folder that they all share. On different drives, they share none."""
    levels = zip(*(path.parent.parts for path in paths), strict=False)
    shared = len(list(itertools.takewhile(lambda names: len(set(names)) == 1, levels)))
    return [_plain(Path(*path.parts[shared:]).as_posix()) for path in paths]


def grade(
    files: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    function: str,
    *,
    order: int,
    signature: str | None = None,
    timeout: float = 10,
    problem: ProblemLike | None = None,
    form: Form = "ode",
    at_least: bool = False,
    positions_only: bool = False,
) -> Grades:
    """Hold one function in each of many files to `assert_order`.

    Each file runs in a process of its own, so a crash, a hang or ``input()`` costs one row. There
    ``plt.show()`` does nothing, and ``if __name__ == "__main__":`` blocks are skipped. Progress is
    shown on standard error, or goes to the function given to `pykine.show_progress`.

    **This is no sandbox.** A file can do all that you can, and could forge its own row.

    Parameters
    ----------
    files : str, path or list
        A glob such as ``"class/*.py"``, a folder, or a list of .py files.
    function : str
        The name of the function in each.
    order : int
        The order that it should have.
    signature : str, optional
        How it is called, as in `pykine.convergence.adapt`, if not in one of the three forms.
    timeout : float
        The time for each file, in s, up to a day: to load it and to judge its function.
    problem, form, at_least, positions_only
        As in `assert_order`.

    Returns
    -------
    Grades

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "euler.py")
    ...     _ = path.write_text("def step(f, t, y, dt): return y + dt * f(t, y)")
    ...     print(pk.testing.grade([path], "step", order=1))
    Grades: 1 of 1 passed
    name      passed  order  message
    euler.py  yes      1.00  It converges at order 1.00.
    """
    if not (isinstance(function, str) and function.isidentifier()):
        raise TypeError(f"function must be a function's name, as text, not {brief(function)}.")
    order, timeout = whole_number("order", order, least=1), _TIMEOUT.scalar(timeout)
    if timeout > _LONGEST_TIMEOUT:
        raise ValueError(f"timeout must be at most {_LONGEST_TIMEOUT:,.0f} s, not {timeout:g}.")
    flags = flag("at_least", at_least), flag("positions_only", positions_only)
    if signature is not None:
        parse(signature)
    if problem is not None:  # a fault in the problem must not fail the whole class
        case = case_for(problem)
        case.reference(1, case.t_end)
    paths = _paths(files)
    asked = Task(function, order, signature, timeout, problem, check_form(form), *flags)
    try:
        task = _shipping.dumps(asked)
    except Exception as error:
        raise TypeError(
            f"The problem cannot be sent to another process: {error}. Build it from plain "
            "functions, numbers and arrays."
        ) from None
    passed, orders, messages = zip(*mark_all(paths, task, timeout), strict=True)
    return Grades(*map(np.array, (_names(paths), passed, orders, [*map(_plain, messages)])))
