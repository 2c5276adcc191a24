"""The engine's entries for measured throws, and how tracks are handed to them."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from pykine._boundary.kernel import DIVERGED, FEATURE_STATUSES, Kernel, Named, Report
from pykine._boundary.messages import SimulationWarning

STATE = ("x0", "y0", "vx0", "vy0")
#: What may be freed. After STATE, this is the order of kine_fit_parameter in csrc/kine/lab.h.
CONSTANTS = ("gravity", "quadratic_drag", "linear_drag", "lift", "tilt")
DRAGS = ("quadratic_drag", "linear_drag")
EARTH = 9.81  # m/s²
SECONDS_PER_ROW = 5e-7

_TOO_FEW_ROWS, _NO_BEST_FIT = FEATURE_STATUSES, FEATURE_STATUSES + 1
_UNSETTLED = Report(
    SimulationWarning,
    "found no best fit, giving NaN. Free fewer constants, and fit one stretch of free flight at a "
    "time: see Track.arcs() and Track.plot().",
)
_MORE_ROWS = (
    "A fit needs more coordinates than it has unknowns, at enough different times. Track more "
    "frames, or free fewer constants."
)


def _fit_kernel(too_few_rows: Report) -> Kernel:
    reports = {_TOO_FEW_ROWS: too_few_rows, _NO_BEST_FIT: _UNSETTLED}
    return Kernel("fit", cost=3e-5, reports=reports, axis="row")


FIT_ONE = _fit_kernel(Report(ValueError, f"The track has too few rows. {_MORE_ROWS}"))
#: One short track must not spoil a class's batch.
FIT_MANY = _fit_kernel(Report(SimulationWarning, f"had too few rows, giving NaN. {_MORE_ROWS}"))
TRY_FIT = FIT_MANY.quietly()
STATE_AT = Kernel(
    "fitted_state",
    cost=3e-6,
    reports={
        DIVERGED: Report(
            SimulationWarning,
            "could not be followed to t={t:g}, giving NaN. Drag makes the speed blow up back in "
            "time, and negative drag does so later on. Choose a t nearer the track's own.",
        )
    },
)
DIVIDE = Kernel("divide_track", cost=1e-3)
_ABSENT = np.empty(0)


def tables(
    t: np.ndarray, x: np.ndarray | None, y: np.ndarray, sigma: np.ndarray | None = None
) -> Named:
    """Lay tracks of one shape end to end, and number them."""
    named = {"t": t, "x": x, "y": y, "sigma": sigma}
    flat = {name: _ABSENT if a is None else np.ravel(a) for name, a in named.items()}
    batch = t.shape[:-1]
    index = np.arange(np.prod(batch), dtype=float).reshape(batch) if batch else 0.0
    return flat | {"rows": t.shape[-1], "track": index}


def as_bits(constants: Iterable[str]) -> int:
    return sum(1 << (len(STATE) + CONSTANTS.index(name)) for name in set(constants))


def from_bits(bits: int) -> list[str]:
    return [name for name in CONSTANTS if bits & as_bits([name])]
