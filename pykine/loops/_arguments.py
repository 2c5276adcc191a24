"""What a call does with ``method=`` when that is a Loop."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

from pykine._boundary.containers import is_lazy
from pykine._boundary.kernel import Named
from pykine._boundary.options import choose
from pykine._boundary.parameter import Parameter, any_nonzero
from pykine._boundary.physical import AIR
from pykine._methods import METHODS
from pykine.loops._engines import ENGINES
from pykine.loops._loop import Loop

HOLD_FRAMES = Parameter("hold_frames", "", "non-negative", whole=True)
_FRAME = Parameter("frame", "", "non-negative", most=2**53, whole=True)
_USE_A_METHOD = "Leave it out, or use one of pykine.METHODS"
_CURES = {
    "quadratic_drag": "Use linear_drag with a drag() stage, or one of pykine.METHODS",
    "linear_drag": "Add a stage such as drag('exponential'), or leave it out",
    "wind": "Add a push() stage for a steady sideways force, or use one of pykine.METHODS",
    "lift": _USE_A_METHOD,
    "scale_height": _USE_A_METHOD,
}


def _as_loop(method: object) -> Loop:
    """Return the Loop that a ``method=`` stands for, which is not one of the six."""
    if isinstance(method, Loop):
        return method
    choose("method", method, (*METHODS, *ENGINES), " or a Loop")
    return ENGINES[str(method)]


def name_of(loop: Loop) -> str:
    """Name a Loop in a legend."""
    return next((name for name, engine in ENGINES.items() if engine == loop), "own loop")


def own_loop_arguments(given: Mapping[str, Any]) -> Named:
    """Check the Loop of a call against the rest of its ``locals()``."""
    loop, hold_frames = _as_loop(given["method"]), given.get("hold_frames")
    for name, cure in _CURES.items():
        value = given.get(name)
        if value is None or (name == "linear_drag" and "drag" in loop._uses):
            continue
        if is_lazy(checked := AIR[name](value)) or any_nonzero(checked):
            raise ValueError(f"{name} does nothing in this Loop, as no stage uses it. {cure}.")
    if hold_frames is not None and "held" not in loop._uses:
        raise ValueError(
            "hold_frames does nothing in this Loop, as no condition tests 'held'. Add a stage such "
            "as assign(vy=0, when='not held and vy > 0'), or leave it out."
        )
    held = math.inf if hold_frames is None else HOLD_FRAMES(hold_frames)
    arguments = loop._operands | {"loop": loop, "hold_frames": held, "method": 0.0}
    if "frame" in given:
        arguments["frame"] = _frame_number(loop, given["frame"])
    return arguments


def _frame_number(loop: Loop, frame: Any) -> Any:
    if frame is not None:
        return _FRAME(frame)
    if loop._uses & {"frame", "held"}:
        raise TypeError(
            "This Loop tests 'frame' or 'held', so step needs frame=: the number of this frame, "
            "counting from 0 at the take-off."
        )
    return 0.0
