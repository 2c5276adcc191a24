"""Calls a user's function in each of the three forms, and checks what it gives back."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from typing import Any, Literal, TypeAlias

import numpy as np

from pykine._boundary.messages import brief
from pykine._types import MethodName
from pykine.convergence._numbers import as_numbers
from pykine.convergence._reference import Slope

__tracebackhide__ = True  # pytest then shows the user's lines only

Form: TypeAlias = Literal["ode", "game", "solver"]
Stepper: TypeAlias = MethodName | Callable[..., Any]

SIGNATURES = {
    "ode": "step(f, t, y, dt) -> y",
    "game": "step(position, velocity, acceleration, dt) -> (position, velocity)",
    "solver": "solve(f, y0, t) -> ys",
}
_STEPS_BETWEEN_CHECKS = 16  # for overflow


class StepperError(Exception):
    """The user's function breaks the rules of its form."""


class StepperTypeError(StepperError, TypeError):
    pass


class StepperValueError(StepperError, ValueError):
    pass


class EndlessLoopError(StepperValueError):
    pass


class StepCountError(StepperValueError):
    pass


def real_numbers(value: Any, what: str) -> np.ndarray:
    if value is None:
        raise StepperTypeError(
            f"The stepper returned None for {what}. Is a return statement missing? It must "
            "return its result even if it changes its arguments in place."
        )
    array = as_numbers(value)
    if array is None:
        raise StepperTypeError(
            f"The stepper must give real numbers for {what}, not {brief(value)}."
        )
    return array


def as_vector(value: Any, size: int, what: str) -> np.ndarray:
    if type(value) is np.ndarray and value.shape == (size,) and value.dtype == float:
        return value
    array = real_numbers(value, what)
    if array.size != size:
        raise StepperValueError(
            f"The stepper gave the wrong shape for {what}: {array.shape}, where it was given "
            f"({size},). Note that + joins lists, and adds only arrays."
        )
    return array.reshape(size)


def _ode_slope(slope: Slope, size: int, scalars: bool) -> Callable[[Any, Any], Any]:
    def f(t: Any, y: Any) -> Any:
        if not isinstance(t, float | int) and np.ndim(t):
            raise StepperTypeError("The stepper called f(y, t), or passed many times to f(t, y).")
        result = slope(t, as_vector(y, size, "the y in f(t, y)"))
        return result[0] if scalars and size == 1 else result

    return f


def _ode_step(step: Any, slope: Slope, size: int, scalars: bool) -> Any:
    f = _ode_slope(slope, size, scalars)

    def advance(t: float, y: np.ndarray, dt: float) -> np.ndarray:
        given = y[0] if scalars and size == 1 else y
        return as_vector(step(f, t, given, dt), size, "the new state")

    return advance


def _game_step(step: Any, slope: Slope, size: int, scalars: bool) -> Any:
    n = size // 2

    def join(position: Any, velocity: Any) -> np.ndarray:
        return np.concatenate(
            [as_vector(position, n, "the position"), as_vector(velocity, n, "the velocity")]
        )

    def acceleration(position: Any, velocity: Any) -> Any:
        result = slope(0.0, join(position, velocity))
        return result[1] if scalars else result[n:]

    def advance(t: float, y: np.ndarray, dt: float) -> np.ndarray:
        result = step(*(y if scalars else (y[:n], y[n:])), acceleration, dt)
        if result is None:
            real_numbers(result, "(position, velocity)")
        try:
            position, velocity = result
        except (TypeError, ValueError):
            raise StepperValueError(
                "The stepper gave the wrong shape: it must return the pair (position, velocity), "
                f"not {brief(result)}."
            ) from None
        return join(position, velocity)

    return advance


def miscount(extra: int, t: np.ndarray) -> str:
    """Describe a run that took ``extra`` steps more than the times ``t`` have."""
    asked = (
        f"Asked for {t.size - 1} steps of {t[1] - t[0]:.6g}, to t = {t[-1]:.6g}, it takes a step"
    )
    idioms = "`while t < t_end: t += dt`, np.arange" if extra > 0 else "int(t_end/dt), np.arange"
    return (
        f"{asked} too {'many' if extra > 0 else 'few'}. A loop's bound that is out by one does "
        f"that, and so does rounding in {idioms} and the like. Count the steps in whole numbers: "
        "for i in range(round(t_end/dt))."
    )


def wrong_rows(states: np.ndarray, y0: np.ndarray, t: np.ndarray) -> StepperValueError:
    shape = (t.size, y0.size)
    text = (
        f"The solver gave the wrong shape: {states.shape}, where one row for each time makes "
        f"{shape}."
    )
    if states.shape == shape[::-1]:
        return StepperValueError(f"{text} Transpose it.")
    if not states.ndim or abs(len(states) - t.size) != 1 or states[0].size != y0.size:
        return StepperValueError(text)
    if not np.allclose(states[0], y0, rtol=1e-6, atol=0):
        return StepperValueError(f"{text} The first row is y0.")
    return StepCountError(f"{text} {miscount(len(states) - t.size, t)}")


def _solve(solve: Any, slope: Slope, y0: np.ndarray, t: np.ndarray, scalars: bool) -> np.ndarray:
    given = y0[0] if scalars and y0.size == 1 else y0
    shape = (t.size, y0.size)
    states = real_numbers(solve(_ode_slope(slope, y0.size, scalars), given, t), "the states")
    if states.shape[:1] != shape[:1] or states.size != t.size * y0.size:
        raise wrong_rows(states, y0, t)
    return states.reshape(shape)


def run_function(
    function: Any, form: str, slope: Slope, y0: np.ndarray, steps: int, t_end: float, scalars: bool
) -> np.ndarray:
    """Return the states at ``steps + 1`` even times. Those after an overflow are NaN."""
    states, dt = np.full((steps + 1, y0.size), np.nan), t_end / steps
    states[0] = y = y0
    with np.errstate(all="ignore"):
        try:
            if form == "solver":
                return _solve(function, slope, y0, np.linspace(0, t_end, steps + 1), scalars)
            advance = (_game_step if form == "game" else _ode_step)(
                function, slope, y0.size, scalars
            )
            for k in range(steps):
                states[k + 1] = advance(k * dt, y, dt)
                y = states[k + 1].copy()  # the stepper may keep or change what it is given
                if k % _STEPS_BETWEEN_CHECKS == 0 and not np.isfinite(y).all():
                    break
        except OverflowError:  # Python's floats raise where NumPy's give infinity
            pass
    return states


def misfit(function: Any, arguments: Iterable[Any], keywords: dict[str, Any]) -> str:
    """Say why a function cannot be called with these arguments, or else return ""."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # a compiled function need not have one
        return ""
    try:
        signature.bind(*arguments, **keywords)
    except TypeError as error:
        return f"a function that takes {signature}: {error}"
    return ""
