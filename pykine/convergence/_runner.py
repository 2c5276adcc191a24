"""One stepper on one problem: the thing that every measurement runs."""

from __future__ import annotations

import inspect
import math
import warnings
from typing import Any, NamedTuple

import numpy as np

from pykine import _settings
from pykine._boundary.messages import brief
from pykine._boundary.options import DEFAULT_MAX_STEPS, choose, whole_number
from pykine._methods import METHODS, method_code
from pykine.convergence._cases import BuiltInCase, Case, case_for
from pykine.convergence._forms import SIGNATURES, StepperTypeError, StepperValueError, run_function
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

    def __init__(self, stepper: Any, form: str, case: Case, layout: Layout | None = None) -> None:
        self.stepper, self.form, self.case = stepper, form, case
        self.name, self.function = name_of(stepper), stepper
        if isinstance(stepper, str):
            choose("stepper", stepper, list(METHODS))
            self.form, self.function, layout = "ode", PYTHON_METHODS[stepper], Layout()
        elif not callable(stepper):
            raise TypeError(
                f"stepper must be a name from pykine.METHODS or a function {SIGNATURES[form]}, "
                f"not {brief(stepper)}."
            )
        needs_velocities = self.form == "game" or (
            isinstance(stepper, str) and stepper in NEED_VELOCITIES
        )
        if needs_velocities and not case.is_mechanical:
            raise ValueError(
                f"{self.name} needs a problem whose y holds positions, then velocities, so that "
                "f(t, y) starts with those velocities. Reorder y, or use a method such as 'rk4'."
            )
        self.in_engine = isinstance(stepper, str) and isinstance(case, BuiltInCase)
        #: The shortest run that shows the method itself, and not only how it starts.
        self.short_run = FEWEST_STEPS if self.form == "solver" else 1
        self.layout = layout or self._find_layout()

    @classmethod
    def of(cls, stepper: object, problem: object, form: object) -> Runner:
        """Check the three arguments that every public call takes."""
        checked = check_form(form)
        return cls(stepper, checked, case_for(problem, checked))

    def on(self, case: Case) -> Runner:
        return Runner(self.stepper, self.form, case)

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

    def error(self, steps: int) -> tuple[float, int]:
        """Return a run's largest error, which is NaN if it overflows, and its evaluations."""
        states, evaluations = self.run(steps)
        error = float(np.abs(states - self.case.reference(steps, self.case.t_end)).max())
        return error if math.isfinite(error) else math.nan, evaluations

    def _run_function(self, form: str, layout: Layout, steps: int, t_end: float) -> Run:
        slope, evaluations = layout.adapt(self.case.slope, self.case.y0.size), 0
        most = _MOST_EVALUATIONS_PER_STEP * (steps + 4)

        def counted(t: float, y: np.ndarray) -> np.ndarray:
            nonlocal evaluations
            evaluations += 1
            if evaluations > most:
                raise StepperValueError(
                    f"The stepper asked for the force over {most:,} times in {steps} step(s) of "
                    f"dt={t_end / steps:.3g}. Does it hold a loop that never ends?"
                )
            return slope(t, y)

        y0 = layout.start(self.case.y0)
        states = run_function(self.function, form, counted, y0, steps, t_end, layout.scalars)
        return Run(states, evaluations)

    def _try_layouts(self, form: str) -> Layout | Exception:
        """Return the first layout in which the function runs, or else the most telling failure."""
        case, failures = self.case, []
        clock = form == "game" and case.depends_on_time
        steps = FEWEST_STEPS if form == "solver" else 1
        for layout in layouts(case.y0.size, mechanical=case.is_mechanical, clock=clock):
            try:
                with warnings.catch_warnings():  # older NumPy only warns of float(array of one)
                    warnings.filterwarnings("error", "Conversion of an array", DeprecationWarning)
                    self._run_function(form, layout, steps, case.t_end * steps / 256)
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
        expected = f"form={self.form!r} calls it as {SIGNATURES[self.form]}"
        for form, signature in SIGNATURES.items():
            if form != self.form and isinstance(self._try_layouts(form), Layout):
                raise StepperTypeError(
                    f"{self.name} is written in the {form} form, {signature}, but {expected}. "
                    f"Pass form={form!r}."
                )
        if not _takes(self.function, 3 if self.form == "solver" else 4):
            forms = "; ".join(f"{form!r} is {call}" for form, call in SIGNATURES.items())
            raise StepperTypeError(
                f"{self.name}{inspect.signature(self.function)} has the wrong arguments for "
                f"form={self.form!r}. The forms are: {forms}."
            )
        outcome.add_note(
            f"pykine: {expected}. The state of {self.case.name} has {self.case.y0.size} number(s)."
        )
        raise outcome


def _takes(function: Any, count: int) -> bool:
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):  # a compiled function need not have one
        return True
    try:
        signature.bind(*range(count))
    except TypeError:
        return False
    return True
