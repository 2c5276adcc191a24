"""Type names that the public signatures share."""

from typing import Any, Literal, TypeAlias

#: What a result holds: a Python number for scalar input, or else the kind of array that went in.
Values: TypeAlias = Any

MethodName: TypeAlias = Literal[
    "explicit_euler", "semi_implicit_euler", "midpoint", "heun", "verlet", "rk4"
]
LandingName: TypeAlias = Literal["refine", "interpolate", "frame", "lookahead"]
