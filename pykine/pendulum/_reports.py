"""What to say of the statuses in csrc/kine/rope.h."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from pykine import _core
from pykine._boundary.arithmetic import ARITHMETICS, bits_to_use, too_much
from pykine._boundary.kernel import DIVERGED, FEATURE_STATUSES, Kernel, Report
from pykine._boundary.messages import SimulationWarning
from pykine.pendulum._arguments import SCHEMES

TOO_LARGE, TOO_SMALL, PHASE_LOST = range(FEATURE_STATUSES, FEATURE_STATUSES + 3)
_DOUBTFUL = 64
_GRAVITY, _STIFFNESS, _KICK, _PULL, _UNSTABLE, _STRETCHED = (1 << bit for bit in range(6))
_ROPES_IN_FLIGHT = 64


def _advice(text: str) -> Callable[..., str]:
    """Make a report's text that may also use what the engine finds about the element's format."""
    return partial(_fill_in, text)


def _fill_in(text: str, **element: Any) -> str:
    scheme = "pullback" if element["pull"] else "spring" if element["stiffness"] else "shake"
    recipe = {"scheme": SCHEMES.index(scheme), "arithmetic": ARITHMETICS.index("fixed")}
    fit = _core.rope_fit(element | recipe | {"rounding": 0, "degrees": False})
    sizes = {
        "length": element["length"],
        "gravity*dt**2": element["gravity"] * element["dt"] ** 2,
        "pull": element["pull"],
        "stiffness*dt**2": element["stiffness"] * element["dt"] ** 2,
    }
    speeds = {f"{n}*dt": element[n] * element["dt"] for n in ("velocity[0]", "velocity[1]")}
    every = sizes | speeds | {"kick*dt": element["kick"] * element["dt"]}
    least = min(filter(sizes.__getitem__, sizes), key=sizes.__getitem__)
    greatest = max(every, key=lambda name: abs(every[name]))
    return text.format(
        **element,
        cure=bits_to_use(fit["fewest_bits"], fit["most_bits"]),
        gravity_error=too_much(fit["gravity_error"]),
        stiffness_error=too_much(fit["stiffness_error"]),
        least=f"{least} = {sizes[least]:.3g}",
        greatest=f"{greatest} = {every[greatest]:.6g}",
    )


_EITHER_DOUBTS = {
    _PULL: "had pull={pull:g}, over a hundredth of length={length:g}, so the bob will tremble. "
    "Pass a smaller pull; the default of 1/16 is meant for pixels.",
    _UNSTABLE: "had stiffness*dt**2 over 4, so the thread gains energy without limit. Use a "
    "smaller dt or stiffness.",
}
_STRETCH = "stayed outside the circle after 256 pulls in a frame, so the rope stretched. "
_FIXED_DOUBTS = _EITHER_DOUBTS | {
    _GRAVITY: "had gravity {gravity_error}, because gravity*dt**2 is rounded to "
    "{frac_bits:g} fractional bits. {cure}",
    _STIFFNESS: "had a thread {stiffness_error}, because stiffness*dt**2 is rounded to "
    "{frac_bits:g} fractional bits. {cure}",
    _KICK: "got no kick, because kick*dt rounds to zero with frac_bits={frac_bits:g}. {cure}",
    _STRETCHED: _STRETCH + "Use more frac_bits if the pull-back vector rounds to (0, 0), or else a "
    "larger pull or a smaller dt.",
}
_FLOAT_DOUBTS = _EITHER_DOUBTS | {
    _GRAVITY: "had gravity*dt**2 so small beside the length that rounding changes it by over 1%. "
    "Use a larger dt, or float64 in place of float32.",
    _STRETCHED: _STRETCH + "Use a larger pull or a smaller dt.",
}
_FIXED_FAILURES = {
    TOO_LARGE: Report(
        ValueError,
        _advice("With frac_bits={frac_bits:g}, 32 bits cannot hold {greatest}{at}. {cure}"),
    ),
    TOO_SMALL: Report(
        ValueError, _advice("With frac_bits={frac_bits:g}, {least} rounds to zero{at}. {cure}")
    ),
    DIVERGED: Report(
        SimulationWarning,
        "overflowed 32 bits during the run, giving NaN. Use fewer frac_bits; if the bob is "
        "gaining energy, use a smaller dt, kick or stiffness.",
    ),
}
_FLOAT_FAILURES = {
    TOO_LARGE: Report(
        ValueError,
        _advice("{greatest}{at} is too large to square in this arithmetic. Use larger units."),
    ),
    TOO_SMALL: Report(
        ValueError,
        "length = {length:g}{at} is too small to square in float32. Use smaller units, or float64.",
    ),
}


def _doubt_reports(texts: dict[int, str]) -> dict[int, Report]:
    """Make a report for each mix of doubts, since an element has one status for them all."""
    reports = {}
    for doubts in range(1, _DOUBTFUL):
        text = " Each also ".join(texts[bit] for bit in sorted(texts) if doubts & bit)
        kind = SimulationWarning if doubts & _STRETCHED else UserWarning
        reports[_DOUBTFUL + doubts] = Report(kind, _advice(text))
    return reports


_REPORTS = {
    True: _FIXED_FAILURES | _doubt_reports(_FIXED_DOUBTS),
    False: _FLOAT_FAILURES | _doubt_reports(_FLOAT_DOUBTS),
}


def rope_kernel(entry: str, *, fixed: bool, axis: str = "sample") -> Kernel:
    """Wrap an entry that takes ropes, with the wording for fixed or for floating point."""
    return Kernel(entry, cost=1e-6, grain=_ROPES_IN_FLIGHT, reports=_REPORTS[fixed], axis=axis)
