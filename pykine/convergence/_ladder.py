"""Runs of one stepper at falling step sizes."""

from __future__ import annotations

import bisect
import math

import numpy as np

from pykine.convergence._forms import EndlessLoopError, StepperError
from pykine.convergence._precision import at_its_precision
from pykine.convergence._runner import FEWEST_STEPS, Runner
from pykine.convergence._verdict import Finding, judge

__tracebackhide__ = True

_EVALUATIONS_PER_STEP = 4  # a costlier method gets fewer steps
_FEWEST_RUNS = 5
_MOST_STEPS_TO_FAIL = 256  # a run this fine may not raise
MOST_STEPS_PAST_SUBSTEPS = 32_768


class Ladder:
    """The runs made so far, each with more steps than the last."""

    def __init__(self, runner: Runner) -> None:
        self.runner = at_its_precision(runner)
        self.case = self.runner.case
        self.failure: Exception | None = None  # of the last run
        self.steps: list[int] = []
        self.errors: list[float] = []
        self.evaluations: list[int] = []

    def add(self, steps: int) -> None:
        """Make a run. An iteration may fail on a large step, so that only counts as NaN."""
        self.failure = None
        try:
            error, evaluations = self.runner.error(steps)
        except Exception as failure:
            breaks_its_form = isinstance(failure, StepperError)
            if steps >= _MOST_STEPS_TO_FAIL or (
                breaks_its_form and not isinstance(failure, EndlessLoopError)
            ):
                raise
            error, evaluations, self.failure = math.nan, 0, failure
        place = bisect.bisect(self.steps, steps)
        self.steps.insert(place, steps)
        self.errors.insert(place, error)
        self.evaluations.insert(place, evaluations)

    @property
    def dt(self) -> np.ndarray:
        return np.array([self.case.t_end / steps for steps in self.steps])

    @property
    def takes_substeps(self) -> bool:
        """Whether halving the first step left the work as it was, and a study can get past that."""
        first, second = self.evaluations[:2]
        is_flat = second < 1.1 * first and not math.isnan(sum(self.errors[:2]))
        return is_flat and 2 * first <= MOST_STEPS_PAST_SUBSTEPS

    @property
    def is_too_accurate(self) -> bool:
        """Whether too few runs are above round-off for an order, and a coarser one can be made."""
        above = np.array(self.errors) > self.case.round_off(np.array(self.steps))
        return bool(
            above[0] and above.sum() < 3 and self.steps[0] > 2 and np.isfinite(self.errors[0])
        )

    def finding(self) -> Finding:
        return judge(self.case, self.dt, np.array(self.errors))

    def refine(self, most_steps: int) -> bool:
        """Halve the step, unless round-off is reached or the work is spent."""
        if len(self.steps) >= _FEWEST_RUNS:
            work = max(self.steps[-1], self.evaluations[-1] / _EVALUATIONS_PER_STEP)
            if 1.5 * work > most_steps or self.errors[-1] <= self.case.round_off(self.steps[-1]):
                return False
        first = FEWEST_STEPS // 2 if self.case.in_float32 else FEWEST_STEPS  # its floor comes soon
        self.add(2 * self.steps[-1] if self.steps else first)
        return True
