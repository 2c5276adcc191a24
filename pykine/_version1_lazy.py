"""Computes the lazy results that version 1 of the pickles holds.

Their Dask graphs call ``_compute`` or ``_compute_each`` of a pickled Kernel, all by position.
"""

from __future__ import annotations

from collections import defaultdict
from functools import partial
from typing import Any

from pykine._boundary.kernel import Kernel, Named, Report
from pykine._boundary.messages import SimulationWarning

_FRAMES = "method collision max_steps"
_ROPE = "scheme arithmetic rounding degrees"
_RACE = "event positions jump_frames jump_speeds"
_EVENT = f"length hurdle_height thickness apex {_FRAMES}"  # the numbers in a race's first table
#: Each entry's options, in their order then. The others had none, or only "degrees".
_OPTIONS = {
    "flight": "form degrees rtol",
    "path": "form rtol times",
    "state_at": "form by_x rtol",
    "launch_velocity": "form",
    "step": "method",
    "frame_flight": "form method landing max_steps degrees",
    "frame_path": "form method landing max_steps",
    "frame_jump_speed": "method max_steps",
    "bounce": "method contact max_steps",
    "problem_error": "t_end problem method max_steps",
    "hurdle_window": "rtol",
    "hurdle_min_jump": "rtol",
    "hurdle_stepped_window": _FRAMES,
    "hurdle_stepped_min_jump": _FRAMES,
    "hurdle_races": _RACE,
    "hurdle_plan": _RACE,
    "rope_swing": _ROPE,
    "rope_swing_raw": _ROPE,
    "rope_damping": f"{_ROPE} max_steps",
    "rope_budget": f"{_ROPE} max_steps cycles",
}
_NEWER_OPTIONS = dict.fromkeys(("by_y", "rising", "degrees", "careful"), False)
_NEWER_OPTIONS |= dict.fromkeys(("method", "max_steps"), False)
_NEWER_STATUS = Report(SimulationWarning, "may be in doubt. Make the call again to see why.")


def old_methods(state: Named) -> Named:
    """Return the two methods, for a Kernel that was pickled with these attributes."""
    return {"_compute": partial(_compute, state), "_compute_each": partial(_compute_each, state)}


def _todays_kernel(state: Named) -> Kernel:
    entry = state["entry"]
    if entry == "state_at":
        entry = "state_at_x" if "x" in state["inputs"] else "state_at_t"
    kernel = Kernel(entry, cost=state["cost"], grain=state["grain"])
    kernel.reports = defaultdict(lambda: _NEWER_STATUS, kernel.reports | state["reports"])
    return kernel


def _compute(state: Named, options: Any, lengths: Any, cost: float, *values: Any) -> Any:
    arguments = dict(zip(state["inputs"], values, strict=True))
    arguments.update(zip(_OPTIONS.get(state["entry"], "degrees").split(), options, strict=False))
    arguments.update(zip(_EVENT.split(), arguments.pop("event", ()), strict=False))
    for name in {"times", *_RACE.split()} & arguments.keys():
        arguments[name] = arguments[name].copy()  # to make it contiguous
    length = max((n for n in lengths if n is not None), default=0)
    found = _todays_kernel(state)(
        _NEWER_OPTIONS | {"cycles": length} | arguments, length=length, cost=cost
    )
    return tuple(found.values())[: len(lengths)]


def _compute_each(state: Named, element: partial[Any], *values: Any) -> Any:
    if state["entry"] != "hurdle_races":
        return (_measure_stepper(element, *values),)
    setup, policy = element.args
    one_race = partial(element.func, setup._replace(entrant=values).upgraded(), policy)
    numbers = dict(zip(state["inputs"], values, strict=True))
    return tuple(_todays_kernel(state).call_each(one_race, numbers).values())


def _measure_stepper(element: partial[Any], values: Any) -> Any:
    """Compute `error` or `max_step`. Their Runner has gained attributes, so it is made again."""
    from pykine.convergence._accuracy import for_each
    from pykine.convergence._runner import Runner

    old, *others = element.args
    runner = Runner.of(old.stepper, getattr(old.case, "problem", old.case.name), old.form)
    return for_each(partial(element.func, runner, *others), values)
