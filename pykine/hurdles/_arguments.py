"""The arguments and messages that the hurdle calls share."""

from __future__ import annotations

from typing import Literal, TypeAlias

from pykine._boundary.kernel import FEATURE_STATUSES, Named, Report
from pykine._boundary.messages import SimulationWarning
from pykine._boundary.options import choose, step_limit
from pykine._boundary.parameter import Parameter
from pykine._methods import method_code

CollisionName: TypeAlias = Literal["swept", "frame"]

JUMP_SPEED = Parameter("jump_speed", "m/s", "non-negative")
HURDLE_HEIGHT = Parameter("hurdle_height", "m", "positive")
THICKNESS = Parameter("thickness", "m", "non-negative")
BODY_WIDTH = Parameter("body_width", "m", "non-negative")

TUNNELS = FEATURE_STATUSES  # KINE_TUNNELS in csrc/kine/hurdles.h


def tunnelling(consequence: str) -> Report:
    return Report(
        SimulationWarning,
        "took a step as long as the hurdle and the runner are wide together, so with "
        f'collision="frame" it can pass through a hurdle between two frames (tunnelling)'
        f'{consequence}. Use collision="swept" or a smaller dt.',
    )


def collision_code(collision: str | None) -> float:
    return choose("collision", "swept" if collision is None else collision, ("swept", "frame"))


def frame_rules(method: str | None, collision: str | None, max_steps: int) -> Named:
    """Check the options of a frame loop, and return them as the engine takes them."""
    rule = collision_code(collision)
    return {"method": method_code(method), "collision": rule, "max_steps": step_limit(max_steps)}
