"""Makes a stepper of a function in its author's own signature."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from pykine._boundary.messages import brief
from pykine.convergence._forms import (
    Form,
    StepperTypeError,
    StepperValueError,
    as_vector,
    misfit,
    real_numbers,
    wrong_rows,
)
from pykine.convergence._reference import Slope
from pykine.convergence._signature import Item, Signature, parse

__tracebackhide__ = True

_SAME_TIME = 0.25  # of a step; wide enough for times that are summed in float32
_MOST_RERUNS = 4000  # their work grows as the square of this


@dataclass(frozen=True, repr=False)
class Adapted:
    """A function and its signature. It is called as any other stepper of its ``form`` is."""

    func: Callable[..., Any]
    signature: Signature
    scalars: bool = False  # whether it is given plain numbers in place of arrays of one

    def __repr__(self) -> str:
        name = getattr(self.func, "__name__", type(self.func).__name__)
        return f"adapt({name}, {self.signature.text!r})"

    @property
    def form(self) -> Form:
        if self.signature.is_solver:
            return "solver"
        return "game" if self.takes_acceleration and not self.tells_time else "ode"

    @property
    def takes_acceleration(self) -> bool:
        return self.signature.force == "acceleration"

    @property
    def tells_time(self) -> bool:
        """Whether the function knows the time, and passes it on to the force."""
        signature = self.signature
        knows = signature.is_solver or "t" in signature.given
        return knows and ("t" in signature.force_takes or not signature.force)

    @property
    def tells_velocity(self) -> bool:
        return not self.takes_acceleration or "v" in self.signature.force_takes

    @property
    def needs_velocities(self) -> bool:
        return self.takes_acceleration or "x" in self.signature.given + self.signature.returned

    @property
    def gives_velocities(self) -> bool:
        return bool({"y", "v"} & set(self.signature.returned))

    def __call__(self, *arguments: Any) -> Any:
        """Take the arguments of the stepper's form."""
        if self.form == "solver":
            return self._solve(*arguments)
        if self.form == "ode":
            return self._step(*arguments)
        position, velocity, acceleration, dt = arguments
        position, velocity = real_numbers(position, "x"), real_numbers(velocity, "v")
        n = position.size

        def slope(t: float, y: np.ndarray) -> np.ndarray:
            return np.concatenate([y[n:], acceleration(y[:n], y[n:])], axis=None)

        y = self._step(slope, 0.0, np.concatenate([position, velocity], axis=None), dt)
        return y[:n], y[n:]

    def _shown(self, values: Any) -> Any:
        return values[0] if self.scalars and getattr(values, "shape", ()) == (1,) else values

    def _force(self, f: Slope, size: int) -> Callable[..., Any]:
        name, takes, n = self.signature.force, self.signature.force_takes, size // 2

        def force(*arguments: Any) -> Any:
            given = dict(zip(takes, arguments, strict=False))
            if len(arguments) != len(takes) or not _is_number(t := given.get("t", 0.0)):
                raise StepperTypeError(
                    f"The signature says {name}({', '.join(takes)}), but the function called it "
                    f"with {brief(arguments)}."
                )
            if name == "f":
                return self._shown(f(t, as_vector(given["y"], size, "the y that it passes to f")))
            x = as_vector(given["x"], n, "the x that it passes to acceleration")
            v = as_vector(given.get("v", np.zeros(n)), n, "the v that it passes to acceleration")
            return self._shown(f(t, np.concatenate([x, v]))[n:])

        return force

    def _call(self, f: Slope, y: np.ndarray, **values: Any) -> dict[str, np.ndarray]:
        """Call the function, and name its results."""
        n = y.size // 2
        state = {"y": y, "x": y[:n], "v": y[n:]}
        values |= {word: self._shown(part.copy()) for word, part in state.items()}
        arguments, keywords = self.signature.bind(values | {"force": self._force(f, y.size)})
        named: dict[str, np.ndarray] = {}

        def unpack(item: Item, value: Any) -> None:
            if isinstance(item, str):
                if item != "_":
                    named["t" if item == "times" else item] = real_numbers(value, item)
            elif len(item) == 1:
                unpack(item[0], value)
            elif np.iterable(value) and len(parts := list(value)) == len(item):
                for word, part in zip(item, parts, strict=True):
                    unpack(word, part)
            else:
                raise StepperValueError(
                    f"The signature {self.signature.text!r} promises {len(item)} results, but the "
                    f"function returned {brief(value)}."
                )

        unpack(self.signature.results, self.func(*arguments, **keywords))
        return named

    def _state(self, results: dict[str, np.ndarray], size: int) -> np.ndarray:
        if "y" in results:
            return as_vector(results["y"], size, "y")
        return np.concatenate([as_vector(results[word], size // 2, word) for word in "xv"])

    def _step(self, f: Slope, t: float, y: Any, dt: float) -> np.ndarray:
        y = real_numbers(y, "y").reshape(-1)
        results = self._call(f, y, t=t, dt=dt)
        if "t" in results and "t" in self.signature.given:
            end = as_vector(results["t"], 1, "t")[0]
            if not abs(end - t - dt) <= _SAME_TIME * dt + 1e-6 * abs(t):
                raise StepperValueError(
                    f"From t = {t:.6g}, a step of {dt:.6g} returned the time {end:.6g}, not t + dt."
                )
        return self._state(results, y.size)

    def _run(self, f: Slope, y0: np.ndarray, t: np.ndarray) -> dict[str, np.ndarray]:
        grid = {"t": float(t[0]), "t_end": float(t[-1]), "dt": float(t[1] - t[0])}
        return self._call(f, y0, times=t.copy(), steps=t.size - 1, points=t.size, **grid)

    def _solve(self, f: Slope, y0: Any, t: Any) -> np.ndarray:
        y0, t = real_numbers(y0, "y0").reshape(-1), real_numbers(t, "t")
        results = self._run(f, y0, t)
        times = results.get("t", np.empty(0)).ravel()
        starts = {"y": y0, "x": y0[: y0.size // 2], "v": y0[y0.size // 2 :]}
        words = [word for word in starts if word in results]
        if self.gives_velocities and all(results[w].size == starts[w].size for w in words):
            return self._fill_in(f, y0, t, self._state(results, y0.size))
        parts = [_on_grid(_rows(results[w], starts[w], w), starts[w], times, t) for w in words]
        if not self.gives_velocities:  # these stand in; only the positions are judged
            parts.append(np.gradient(parts[0], t[1] - t[0], axis=0, edge_order=min(2, t.size - 1)))
            parts[1][0] = starts["v"]
        return np.hstack(parts)

    def _fill_in(self, f: Slope, y0: np.ndarray, t: np.ndarray, last: np.ndarray) -> np.ndarray:
        """Find every row for a solver that returns only its last."""

        def end_of(f: Slope, y: np.ndarray, times: np.ndarray) -> np.ndarray:
            return self._state(self._run(f, y, times), y.size)

        if t.size == 2:
            return np.array([y0, last])
        rows = [y0]
        for shift in (t[:-1] - t[0]).tolist():
            rows.append(end_of(lambda now, y, by=shift: f(now + by, y), rows[-1], t[:2]))  # type: ignore[misc]
        if np.abs(rows[-1] - last).max() > 1e-11 * np.abs(rows).max():
            # Single steps do not add up to its run, as in a multistep method: run to each row.
            if t.size - 1 > _MOST_RERUNS:
                raise StepperValueError(
                    f"The solver returns only its last state, so each of its {t.size - 1:,} steps "
                    f"needs a run of its own, and the limit is {_MOST_RERUNS:,}. Use a larger dt, "
                    "or make it return the state at every time."
                )
            rows[1:-1] = [end_of(f, y0, t[:end]) for end in range(2, t.size)]
        return np.array([*rows[:-1], last])


def _is_number(value: Any) -> bool:
    return isinstance(value, float) or not np.ndim(value)


def _rows(values: np.ndarray, start: np.ndarray, word: str) -> np.ndarray:
    """Put time on the first axis, whichever the function has it on."""
    if start.size == 1:
        return values.reshape(-1, 1)
    values = values.squeeze()
    if values.ndim != 2 or start.size not in values.shape:
        raise StepperValueError(
            f"The solver gave the wrong shape for {word}: {values.shape}, where each time has "
            f"{start.size} numbers."
        )
    is_square = values.shape[0] == values.shape[1]
    by_column = values.shape[1] != start.size or (is_square and not np.allclose(values[0], start))
    return values.T if by_column else values


def _on_grid(rows: np.ndarray, start: np.ndarray, times: np.ndarray, t: np.ndarray) -> np.ndarray:
    """Return a row for each of ``t``. ``times`` are those that the function gave, if any."""
    near = _SAME_TIME * (t[1] - t[0])
    has_times = times.size == len(rows)
    if len(rows) == t.size + 1:  # a last step that was cut to what rounding left over is harmless
        if has_times:
            is_repeat = abs(times[-1] - times[-2]) <= near
        else:
            is_repeat = np.abs(rows[-1] - rows[-2]).max() <= 1e-9 * np.ptp(rows, axis=0).max()
        if is_repeat:
            rows, times = rows[:-1], times[:-1]
    if has_times and times.size == t.size - 1 and np.abs(times - t[1:]).max() <= near:
        return np.vstack([start, rows])
    if len(rows) != t.size:
        raise wrong_rows(rows, start, t)
    if has_times and not np.abs(times - t).max() <= near:
        row = int(np.argmax(np.abs(times - t)))
        raise StepperValueError(
            f"Asked for {t.size - 1} steps from t = {t[0]:g} to {t[-1]:.6g}, the solver gives row "
            f"{row} the time {times[row]:.6g}, and not {t[row]:.6g}."
        )
    return rows


def adapt(fn: Callable[..., Any], signature: str) -> Adapted:
    """Make a stepper of a function that has a signature of its own.

    The result goes wherever a stepper does, and carries its own ``form``.

    Parameters
    ----------
    fn : callable
        One step, or a whole run. A run may return a row for each time, a column for each time, or
        only its last state. The other states then cost further runs, which count as evaluations.
    signature : str
        Its arguments, an arrow, and its results, in these words:

        ======================= ============================================================
        ``f(t, y)``             the derivative of ``y``, with the arguments that it is given
        ``acceleration(x, v)``  likewise; it takes ``x``, and may take ``v`` and ``t``
        ``y`` or ``y0``         the state; or ``x, v`` or ``x0, v0``
        ``t`` or ``t0``, ``dt`` the time at the start, and the step
        ``t_end``               the time at the end of a run
        ``steps``, ``points``   a run's count of intervals, or of rows
        ``times``               the time of every row
        ======================= ============================================================

        Brackets pass a tuple, as in ``(t0, t_end)``, and ``h=dt`` passes a keyword. The results
        are ``y`` or ``x, v``, with ``t`` if it returns the time, and ``_`` for anything else. A
        run that returns only ``x`` is judged on its positions.

    Returns
    -------
    callable

    Examples
    --------
    >>> def euler(rhs, a, b, start, n):
    ...     ts, ys = np.linspace(a, b, n + 1), [start]
    ...     for now in ts[:-1]:
    ...         ys.append(ys[-1] + (b - a) / n * rhs(ys[-1], now))
    ...     return ts, ys
    >>> stepper = pk.convergence.adapt(euler, "f(y, t), t0, t_end, y0, steps -> t, y")
    >>> stepper.form, round(pk.convergence.study(stepper).order)
    ('solver', 1)
    """
    if not callable(fn):
        raise TypeError(f"fn must be a function, not {brief(fn)}.")
    adapted = Adapted(fn, parse(signature))
    arguments, keywords = adapted.signature.bind(dict.fromkeys(adapted.signature.given))
    if reason := misfit(fn, arguments, keywords):
        raise TypeError(f"The signature {signature!r} does not fit {reason}.")
    return adapted
