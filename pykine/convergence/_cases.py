"""A problem made ready to run: its slope, its true solution and its round-off floor."""

from __future__ import annotations

import functools
import math
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from pykine import _core
from pykine._boundary.kernel import Kernel
from pykine._boundary.messages import brief
from pykine._boundary.options import choose
from pykine.convergence._numbers import as_numbers
from pykine.convergence._problem import Problem
from pykine.convergence._reference import Reference

EPSILON = sys.float_info.epsilon
#: A drift below this share of the state's size is never held against a stepper. The tolerance of
#: an implicit method's iteration leaves about as much.
NEGLIGIBLE = 1e-10
# The same for an error, in float64 and float32. Some published methods have only ten digits.
_HARMLESS = (2e-9, 1e-5)
_FLOAT32_EPSILON = 2.0**-23
_LOOKS = 4096  # the fewest even times at which a user's f is searched for a short push
_MOST_LOOKS = 2**17


class Case:
    """What the built-in problems and the user's have in common. States are rows."""

    name: str
    y0: np.ndarray
    t_end: float
    conserves_energy = False
    uncertainty = 0.0  # of the reference
    in_float32 = False  # whether the stepper on it is

    def slope(self, t: float, y: Any) -> np.ndarray:
        """Return f(t, y) as a new array."""
        raise NotImplementedError

    def reference(self, steps: int, t_end: float) -> np.ndarray:
        """Return the true states at ``steps + 1`` even times."""
        raise NotImplementedError

    def energy(self, states: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    @functools.cached_property
    def size(self) -> float:
        """The largest number in the true solution."""
        return float(np.abs(self.reference(64, self.t_end)).max()) or 1.0

    @property
    def epsilon(self) -> float:
        return _FLOAT32_EPSILON if self.in_float32 else EPSILON

    @property
    def negligible(self) -> float:
        return _HARMLESS[self.in_float32] * self.size

    def round_off(self, steps: Any) -> Any:
        """Return the error that rounding can explain: one unit in the last place for each step."""
        if self.in_float32:  # it has no digits to spare, so its roundings add up as random ones do
            return 2 * _FLOAT32_EPSILON * self.size * np.sqrt(steps)
        return EPSILON * self.size * np.maximum(steps, 32) + 10 * self.uncertainty

    @property
    def _nearby(self) -> np.ndarray:
        """A state with nothing special about it."""
        return np.asarray(self.y0 * (1 + 1e-3) + 1e-3 * np.arange(1, self.y0.size + 1))

    @functools.cached_property
    def depends_on_time(self) -> bool:
        y, times = self._nearby, np.linspace(0, self.t_end, _LOOKS + 2).tolist()
        first = self.slope(0.0, y).tobytes()
        return any(self.slope(t, y).tobytes() != first for t in times)

    @functools.cached_property
    def depends_on_velocity(self) -> bool:
        y, half = self._nearby, self.y0.size // 2
        at_rest = self.slope(0.0, np.r_[y[:half], np.zeros(y.size - half)])
        return not np.array_equal(self.slope(0.0, y)[half:], at_rest[half:])

    @functools.cached_property
    def is_mechanical(self) -> bool:
        """Whether the state holds positions, then their velocities."""
        half, odd = divmod(self.y0.size, 2)
        states = (self.y0, self._nearby)
        return not odd and all(
            np.allclose(self.slope(0.0, y)[:half], y[half:], rtol=1e-12, atol=0) for y in states
        )


class _Facts(NamedTuple):
    dimensions: int
    t_end: float
    conserves_energy: bool


# In the order of kine_problem in csrc/kine/convergence.h.
_BUILT_IN = {
    "vacuum": _Facts(2, 4.0, True),
    "drag": _Facts(2, 4.0, False),
    "oscillator": _Facts(1, 8.0, True),
    "pendulum": _Facts(1, 8.0, True),
    "driven": _Facts(1, 4.0, False),
    "orbit": _Facts(2, 8.0, True),
    "coasting": _Facts(1, 4.0, False),  # diagnose's drag for a stepper that has one dimension only
    "forced": _Facts(1, 4.0, False),  # a force of time, for a stepper that is tried on the pendulum
}
_PUBLIC_NAMES = tuple(_BUILT_IN)[:-2]
_KEPT_STEPS = 2**14  # every run of a default study lies on this grid
_REFERENCE = Kernel("problem_reference", cost=1e-2)
_ENERGY = Kernel("problem_energy", cost=2e-8)
_UNREAD_STATUS = np.empty((), np.int8)
_STATE = ("x", "y", "vx", "vy")


class BuiltInCase(Case):
    """A problem whose force and solution come from the engine."""

    def __init__(self, name: str) -> None:
        self.name, self.code = name, float(list(_BUILT_IN).index(name))
        dimensions, self.t_end, self.conserves_energy = _BUILT_IN[name]
        self._columns = slice(None, None, 2 // dimensions)  # of x, y, vx, vy
        self._kept, self._kept_span = self._solve(_KEPT_STEPS, self.t_end), self.t_end
        self._kept.flags.writeable = False
        self.y0 = self._kept[0]

    def slope(self, t: float, y: Any) -> np.ndarray:
        out = np.empty(self.y0.size)
        arguments = {"t": t, "state": np.ascontiguousarray(y, float), "problem": self.code}
        _core.problem_slope(arguments, {"slope": out}, _UNREAD_STATUS)
        return out

    def reference(self, steps: int, t_end: float) -> np.ndarray:
        stride = _KEPT_STEPS * (t_end / self._kept_span) / steps
        if t_end <= self._kept_span and stride.is_integer():
            return self._kept[: steps * int(stride) + 1 : int(stride)]
        return self._solve(steps, t_end)

    def _solve(self, steps: int, t_end: float) -> np.ndarray:
        path = _REFERENCE({"t_end": t_end, "problem": self.code}, length=steps + 1)
        return np.stack([path[name] for name in _STATE[self._columns]], axis=1)

    def run(self, method: float, steps: int, t_end: float) -> np.ndarray:
        """Run a built-in method in the engine. Overflow shows as NaN, for the caller to judge."""
        path = np.empty((4, steps + 1))
        arguments = {"t_end": t_end, "problem": self.code, "method": method}
        _core.problem_run(arguments, dict(zip(_STATE, path, strict=True)), _UNREAD_STATUS)
        return path[self._columns].T

    def energy(self, states: np.ndarray) -> np.ndarray:
        state = dict.fromkeys(_STATE, 0.0) | dict(zip(_STATE[self._columns], states.T, strict=True))
        return np.asarray(_ENERGY(state | {"problem": self.code})["energy"])


class UsersCase(Case):
    """A `Problem`, with everything that its functions return checked."""

    name = "your problem"

    def __init__(self, problem: Problem) -> None:
        self.problem, self.t_end = problem, problem.t_end
        self._solved: Reference | None = None
        self.y0, self._is_scalar = np.atleast_1d(problem.y0), np.ndim(problem.y0) == 0
        self.conserves_energy = problem.energy is not None
        if not np.isfinite(self.slope(0.0, self.y0)).all():
            raise ValueError("The problem's f(0, y0) must be finite, but it holds NaN or infinity.")
        if problem.exact is not None:
            start = self.reference(1, self.t_end)[0]
            if np.abs(start - self.y0).max() > NEGLIGIBLE * self.size:
                raise ValueError(f"exact(0) must equal y0, {self.y0}, but it is {start}.")

    def _argument(self, y: Any) -> Any:
        y = np.array(y, float)  # a copy, which the user's function may change
        return y.flat[0] if self._is_scalar else y

    def _as_state(self, value: Any, call: str) -> np.ndarray:
        state = as_numbers(value)
        if state is None or state.size != self.y0.size:
            raise ValueError(
                f"The problem's {call} must return {self.y0.size} real number(s), as in y0, "
                f"not {brief(value)}."
            )
        return state.reshape(-1)

    def slope(self, t: float, y: Any) -> np.ndarray:
        return self._as_state(self.problem.f(t, self._argument(y)), "f(t, y)")

    def _solution(self, steps: int) -> Reference:
        """Return a solution that has looked at f as closely as a run of this many steps does."""
        if self._solved is None or self._solved.looks < min(steps, _MOST_LOOKS):
            looks = _LOOKS if steps <= _LOOKS else min(4 * steps, _MOST_LOOKS)
            self._solved = Reference(self.slope, self.y0, self.t_end, looks)
            self.uncertainty = self._solved.uncertainty
        return self._solved

    def reference(self, steps: int, t_end: float) -> np.ndarray:
        times, exact = np.linspace(0, t_end, steps + 1), self.problem.exact
        if exact is None:
            return self._solution(steps)(times)
        states = np.array([self._as_state(exact(t), "exact(t)") for t in times.tolist()])
        if not np.isfinite(states).all():
            raise ValueError("The problem's exact(t) must be finite from 0 to t_end.")
        return states

    def energy(self, states: np.ndarray) -> np.ndarray:
        energy: Any = self.problem.energy
        values = as_numbers(
            [energy(self._argument(y)) if np.isfinite(y).all() else np.nan for y in states]
        )
        if values is None or values.size != len(states):
            raise ValueError("The problem's energy(y) must return one real number.")
        return values.reshape(-1)


built_in: Callable[[str], BuiltInCase] = functools.cache(BuiltInCase)


class _FirstOrderCase(Case):
    """A nonlinear problem for a stepper that takes only ``size`` numbers, or one plain number."""

    t_end, is_mechanical = 4.0, False

    def __init__(self, size: int, depends_on_time: bool) -> None:
        self.name = "one equation" if size == 1 else f"{size} coupled equations"
        self.y0, self._rate = np.linspace(0.3, 1.1, size), 2.0 * depends_on_time
        self._solution = Reference(self.slope, self.y0, self.t_end, looks=1)
        self.uncertainty = self._solution.uncertainty

    def slope(self, t: float, y: Any) -> np.ndarray:
        push, own = 2 * math.cos(self._rate * t), y.tolist()
        try:
            pairs = zip(own, own[1:] + own[:1], strict=True)
            return np.array(
                [push * (1 + 0.3 * math.sin(b)) - math.sin(a) - a * b * b / 5 for a, b in pairs]
            )
        except ValueError:  # the sine of infinity
            return np.full(y.size, np.nan)

    def reference(self, steps: int, t_end: float) -> np.ndarray:
        return self._solution.at_even_times(steps, t_end)


first_order: Callable[[int, bool], Case] = functools.cache(_FirstOrderCase)


def case_for(problem: object) -> BuiltInCase | UsersCase:
    """Check a ``problem`` argument."""
    if isinstance(problem, Problem):
        return UsersCase(problem)
    if not isinstance(problem, str):
        raise TypeError(
            f"problem must be one of {', '.join(map(repr, _PUBLIC_NAMES))} or a "
            f"Problem(f, y0, t_end), not {brief(problem)}."
        )
    choose("problem", problem, _PUBLIC_NAMES)
    return built_in(problem)
