"""What the physics says, what a frame loop computes instead, and why the two differ.

>>> import pykine as pk
>>> round(pk.flight(20, 45, degrees=True).range, 2)
40.77
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

try:
    importlib.import_module("pykine._core")
except ModuleNotFoundError as error:
    raise ImportError(
        f"pykine's compiled engine is missing from {__path__[0]}. In a checkout, build it with "
        "`make build` or `pip install -e .`; to use an installed pykine, leave this directory."
    ) from error

from pykine._boundary.messages import SimulationWarning
from pykine._flights.balls import BALLS, Ball, drag_factor
from pykine._flights.bounce import Bounce, bounce
from pykine._flights.flight import Flight, flight
from pykine._flights.inverse import (
    Aim,
    Launch,
    aim,
    envelope,
    jump_speed,
    launch_to,
    optimal_angle,
    required_speed,
)
from pykine._flights.launch import launch_velocity
from pykine._flights.state import State, state_at
from pykine._flights.stepping import step
from pykine._flights.trajectory import Trajectory, trajectory
from pykine._methods import METHODS, Method
from pykine._settings import get_workers, set_output_limit, set_workers, show_progress, vector_path

__version__ = "0.1.0"
_SUBMODULES = (
    "convergence",
    "hurdles",
    "lab",
    "longjump",
    "loops",
    "pendulum",
    "testing",
    "widgets",
)

__all__ = [
    "BALLS",
    "METHODS",
    "Aim",
    "Ball",
    "Bounce",
    "Flight",
    "Launch",
    "Method",
    "SimulationWarning",
    "State",
    "Trajectory",
    "aim",
    "bounce",
    "convergence",
    "drag_factor",
    "envelope",
    "flight",
    "get_workers",
    "hurdles",
    "jump_speed",
    "lab",
    "launch_to",
    "launch_velocity",
    "longjump",
    "loops",
    "optimal_angle",
    "pendulum",
    "required_speed",
    "set_output_limit",
    "set_workers",
    "show_progress",
    "state_at",
    "step",
    "testing",
    "trajectory",
    "vector_path",
    "widgets",
]


if TYPE_CHECKING:
    from pykine import convergence, hurdles, lab, longjump, loops, pendulum, testing, widgets
else:

    def __getattr__(name: str) -> ModuleType:
        if name in _SUBMODULES:  # imported on first use, to keep `import pykine` quick
            return importlib.import_module(f"pykine.{name}")
        raise AttributeError(f"module 'pykine' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
