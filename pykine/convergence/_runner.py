"""One stepper on one problem: the thing that every measurement runs."""

from __future__ import annotations

import copy
import inspect
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from pykine import _settings
from pykine._boundary.messages import brief
from pykine._boundary.options import DEFAULT_MAX_STEPS, choose, whole_number
from pykine._boundary.quiet import thread_filter
from pykine._methods import METHODS, method_code
from pykine.convergence._adapt import Adapted
from pykine.convergence._cases import BuiltInCase, Case, built_in, case_for, first_order
from pykine.convergence._forms import (
    SIGNATURES,
    EndlessLoopError,
    StepCountError,
    StepperError,
    StepperTypeError,
    misfit,
    run_function,
)
from pykine.convergence._layout import Layout, layouts
from pykine.convergence._methods import NEED_VELOCITIES, PYTHON_METHODS

__tracebackhide__ = True

FEWEST_STEPS = 16  # in a study's run; enough for any multistep method to get going
_MAX_STEPS_IN_PYTHON = 1_000_000
_MOST_EVALUATIONS_PER_STEP = 2_000


class Run(NamedTuple):
    states: np.ndarray  # a row for each time
    evaluations: int


def check_form(form: object) -> str:
    return list(SIGNATURES)[int(choose("form", form, list(SIGNATURES)))]


def name_of(stepper: Any) -> str:
    if isinstance(stepper, str):
        return stepper
    named = getattr(stepper, "func", stepper)  # inside a functools.partial
    return str(getattr(named, "__name__", type(named).__name__))


def steps_for(t_end: float, dt: float) -> int:
    """Count the steps of a run as kine_problem_error does."""
    return math.ceil(t_end / dt * (1 - 1e-12))


class Runner:
    """Making one checks the stepper, and finds the layout in which it takes the problem."""

    def __init__(self, stepper: Any, form: str, case: Case, positions_only: bool = False) -> None:
        self.stepper, self.form, self.case = stepper, form, case
        self.name, self.function = name_of(stepper), stepper
        #: What the force can be told, besides the position.
        self.tells_time, self.tells_velocity = form != "game", True
        needs_velocities = form == "game"
        if isinstance(stepper, str):
            choose("stepper", stepper, list(METHODS))
            self.form, self.function, self.tells_time = "ode", PYTHON_METHODS[stepper], True
            needs_velocities = stepper in NEED_VELOCITIES
        elif isinstance(stepper, Adapted):
            self.form, needs_velocities = stepper.form, stepper.needs_velocities
            self.tells_time, self.tells_velocity = stepper.tells_time, stepper.tells_velocity
            positions_only |= not stepper.gives_velocities
        elif not callable(stepper):
            raise TypeError(
                f"stepper must be a name from pykine.METHODS or a function {SIGNATURES[form]}, "
                f"not {brief(stepper)}."
            )
        self.positions_only = positions_only
        self._check_problem(needs_velocities)
        self.in_engine = isinstance(stepper, str) and isinstance(case, BuiltInCase)
        #: The shortest run that shows the method itself, and not only how it starts.
        self.short_run = FEWEST_STEPS if self.form == "solver" else 1
        #: The numbers of the state whose error counts.
        self.judged = slice(case.y0.size // 2 if positions_only else None)
        self.layout = Layout() if isinstance(stepper, str) else self._find_layout()

    def _check_problem(self, needs_velocities: bool) -> None:
        case = self.case
        if (needs_velocities or self.positions_only) and not case.is_mechanical:
            raise ValueError(
                f"{self.name if needs_velocities else 'positions_only'} needs a problem whose y "
                "holds positions, then velocities, so that f(t, y) starts with those velocities. "
                "Reorder y, or use a method such as 'rk4'."
            )
        if not self.tells_velocity and case.depends_on_velocity:
            raise ValueError(
                f"The force of {case.name} depends on the velocity, which {self.name} does not "
                "pass to it. Use a problem such as 'pendulum' or 'orbit'."
            )
        if not self.tells_time and not case.is_mechanical and case.depends_on_time:
            raise ValueError(
                f"The f of {case.name} depends on the time, which {self.name} does not pass to it."
            )

    @classmethod
    def of(
        cls, stepper: object, problem: object, form: object, positions_only: bool = False
    ) -> Runner:
        """Check the three arguments that every public call takes."""
        checked = check_form(form)
        if problem is not None:
            return cls(stepper, checked, case_for(problem), positions_only)
        is_general = checked != "game"
        if isinstance(stepper, Adapted):
            is_general = stepper.tells_time and not stepper.takes_acceleration
        case = built_in("driven" if is_general and not positions_only else "pendulum")
        try:
            return cls(stepper, checked, case, positions_only)
        except Exception as failure:
            has_odd_shape = isinstance(stepper, Adapted) and isinstance(failure, ValueError)
            if isinstance(failure, StepperError) and not has_odd_shape:
                raise
            try:  # it may be written for one equation, on plain numbers
                single = cls(stepper, checked, first_order(1, is_general), positions_only)
                single.layout = Layout(scalars=True)
                single.run(single.short_run, single.short_run / 64)
            except Exception:
                raise failure from None
            return single

    def on(self, case: Case) -> Runner:
        """Return this stepper on another problem."""
        moved = Runner(self.stepper, self.form, case, self.positions_only)
        return moved.but(in_float32=True) if self.case.in_float32 else moved

    def but(self, **changes: Any) -> Runner:
        """Return this stepper, in the same layout, on its problem with some attributes changed."""
        changed = copy.copy(self)
        changed.case, changed.in_engine = copy.copy(self.case), False
        vars(changed.case).update(changes)
        return changed

    def wrapped(self, wrap: Callable[[Any], Any]) -> Runner:
        """Return a copy that calls ``wrap(function)`` in place of the user's function."""
        changed, inner = copy.copy(self), self.function
        is_adapted = isinstance(inner, Adapted)
        changed.function = replace(inner, func=wrap(inner.func)) if is_adapted else wrap(inner)
        return changed

    def step_limit(self, max_steps: object) -> int:
        if max_steps is None:
            return DEFAULT_MAX_STEPS if self.in_engine else _MAX_STEPS_IN_PYTHON
        return whole_number("max_steps", max_steps, least=1)

    def steps_within(self, t_end: float, dt: float, max_steps: object) -> int:
        """Count the steps of a run that is to be stored, and refuse one that is too long."""
        steps, limit = steps_for(t_end, dt), self.step_limit(max_steps)
        if steps > limit:
            raise ValueError(
                f"dt={dt:g} needs {steps:.3g} steps to reach t = {t_end:g}, over "
                f"max_steps={limit:,}. Use a larger dt, or raise max_steps."
            )
        return steps

    def run(self, steps: int, t_end: float | None = None) -> Run:
        """Take even steps to ``t_end``, which defaults to the problem's own."""
        case, t_end = self.case, t_end or self.case.t_end
        _settings.check_output_size(8 * steps * (2 * case.y0.size + 1), f"{steps:,} steps")
        if self.in_engine and isinstance(case, BuiltInCase):
            states = case.run(method_code(self.stepper), steps, t_end)
            return Run(states, steps * METHODS[self.stepper].evaluations)
        states, evaluations = self.raw_run(steps, t_end)
        with np.errstate(all="ignore"):
            return Run(self.layout.gather(states), evaluations)

    def raw_run(self, steps: int, t_end: float) -> Run:
        """Run the function, and leave the states in its own layout."""
        return self._run_function(self.form, self.layout, steps, t_end)

    def errors(self, steps: int, t_end: float) -> tuple[np.ndarray, int]:
        """Return the largest error of each number that is judged, and the run's evaluations."""
        states, evaluations = self.run(steps, t_end)
        with np.errstate(all="ignore"):
            errors = np.abs(states - self.case.reference(steps, t_end)).max(axis=0)
        return errors[self.judged], evaluations

    def error(self, steps: int) -> tuple[float, int]:
        """Return a run's largest error, which is NaN if it overflows, and its evaluations."""
        errors, evaluations = self.errors(steps, self.case.t_end)
        error = float(errors.max())
        return error if math.isfinite(error) else math.nan, evaluations

    def _run_function(self, form: str, layout: Layout, steps: int, t_end: float) -> Run:
        slope, evaluations = layout.adapt(self.case.slope, self.case.y0.size), 0
        most = _MOST_EVALUATIONS_PER_STEP * (steps + 4)

        def counted(t: float, y: np.ndarray) -> np.ndarray:
            nonlocal evaluations
            evaluations += 1
            if evaluations > most:
                raise EndlessLoopError(
                    f"The stepper asked for the force over {most:,} times in {steps} step(s) of "
                    f"dt={t_end / steps:.3g}. Does it hold a loop that never ends?"
                )
            return slope(t, y)

        y0, function = layout.start(self.case.y0), self.function
        if layout.scalars and isinstance(function, Adapted):
            function = replace(function, scalars=True)
        states = run_function(function, form, counted, y0, steps, t_end, layout.scalars)
        return Run(states, evaluations)

    def _try_layouts(self, form: str) -> Layout | Exception:
        """Return the first layout in which the function runs, or else the most telling failure."""
        case, failures = self.case, []
        clock = (form == "game" or not self.tells_time) and case.depends_on_time
        steps = FEWEST_STEPS if form == "solver" else 1
        is_adapted = isinstance(self.function, Adapted)
        for layout in layouts(
            case.y0.size, mechanical=case.is_mechanical, clock=clock, scalars_first=is_adapted
        ):
            try:
                # Older NumPy only warns of float(array of one).
                with thread_filter("error", "Conversion of an array"):
                    self._run_function(form, layout, steps, case.t_end * steps / 256)
            except StepCountError:  # it runs, and a study will say what is wrong
                return layout
            except Exception as failure:
                failures.append(failure)
            else:
                return layout
        returned_none = (f for f in failures if "returned None" in str(f))
        return next(returned_none, failures[0])

    def _find_layout(self) -> Layout:
        outcome = self._try_layouts(self.form)
        if isinstance(outcome, Layout):
            return outcome
        size = f"The state of {self.case.name} has {self.case.y0.size} number(s)."
        if isinstance(self.function, Adapted):
            outcome.add_note(f"pykine: it was called as {self.function.signature.text}. {size}")
            raise outcome
        expected = f"form={self.form!r} calls it as {SIGNATURES[self.form]}"
        for form, signature in SIGNATURES.items():
            if form != self.form and isinstance(self._try_layouts(form), Layout):
                raise StepperTypeError(
                    f"{self.name} is written in the {form} form, {signature}, but {expected}. "
                    f"Pass form={form!r}."
                )
        if misfit(self.function, range(3 if self.form == "solver" else 4), {}):
            forms = "; ".join(f"{form!r} is {call}" for form, call in SIGNATURES.items())
            raise StepperTypeError(
                f"{self.name}{inspect.signature(self.function)} has the wrong arguments for "
                f"form={self.form!r}. The forms are: {forms}."
            )
        outcome.add_note(f"pykine: {expected}. {size}")
        raise outcome
