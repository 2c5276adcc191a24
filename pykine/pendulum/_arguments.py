"""The arguments that `swing`, `damping` and `budget` share."""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias, get_args

from pykine._boundary.arithmetic import ARITHMETICS, DEFAULT_FRAC_BITS, MOST_FRAC_BITS
from pykine._boundary.arithmetic import ArithmeticName as ArithmeticName
from pykine._boundary.kernel import Named
from pykine._boundary.options import choose, flag, refuse_unused
from pykine._boundary.parameter import Parameter
from pykine._boundary.physical import ANGLE, DT, velocity_arguments

# Each is in the order of its enum in csrc/kine/rope.h.
SchemeName: TypeAlias = Literal["pullback", "project", "shake", "spring"]
RoundingName: TypeAlias = Literal["truncate", "floor", "nearest"]
SCHEMES, ROUNDINGS = map(get_args, (SchemeName, RoundingName))

LENGTH = Parameter("length", "m", "positive")
_FRAC_BITS = Parameter("frac_bits", "", "non-negative", most=MOST_FRAC_BITS, whole=True)
_PULL = Parameter("pull", "m", "positive")
_STIFFNESS = Parameter("stiffness", "1/s^2", "positive")
_KICK = Parameter("kick", "m/s", "non-negative")
_DEFAULT_PULL = 1 / 16


class Recipe(NamedTuple):
    """How a result was simulated, for its plots."""

    scheme: str
    arithmetic: str
    rounding: str
    degrees: bool


class Ropes(NamedTuple):
    """The checked arguments of a call."""

    arguments: Named
    recipe: Recipe

    @property
    def fixed(self) -> bool:
        return self.recipe.arithmetic == "fixed"


def check_ropes(given: Named, gravity: Parameter) -> Ropes:
    """Check a call's ``locals()``, and refuse the options that would do nothing."""
    scheme, arithmetic, rounding = given["scheme"], given["arithmetic"], given["rounding"]
    frac_bits, pull, stiffness = given["frac_bits"], given["pull"], given["stiffness"]
    degrees = flag("degrees", given["degrees"])
    options = {
        "scheme": choose("scheme", scheme, SCHEMES),
        "arithmetic": choose("arithmetic", arithmetic, ARITHMETICS),
        "degrees": degrees,
    }
    if arithmetic != "fixed":
        refuse_unused(
            f"in {arithmetic}. Pass arithmetic='fixed'", frac_bits=frac_bits, rounding=rounding
        )
    if scheme != "pullback":
        refuse_unused(f"with scheme={scheme!r}. Pass scheme='pullback'", pull=pull)
    if scheme != "spring":
        refuse_unused(f"with scheme={scheme!r}. Pass scheme='spring'", stiffness=stiffness)
    elif stiffness is None:
        raise ValueError(
            "scheme='spring' needs stiffness=: the acceleration per unit of stretch, in 1/s^2."
        )
    rounding = "truncate" if rounding is None else rounding
    options["rounding"] = choose("rounding", rounding, ROUNDINGS)
    default_pull = _DEFAULT_PULL if scheme == "pullback" else 0.0
    vx, vy = velocity_arguments(given["velocity"])
    numbers = {
        "length": LENGTH(given["length"]),
        "angle": ANGLE(given["angle"], degrees),
        "gravity": gravity(given["gravity"]),
        "dt": DT(given["dt"]),
        "velocity[0]": vx,
        "velocity[1]": vy,
        "frac_bits": float(DEFAULT_FRAC_BITS) if frac_bits is None else _FRAC_BITS(frac_bits),
        "pull": default_pull if pull is None else _PULL(pull),
        "stiffness": 0.0 if stiffness is None else _STIFFNESS(stiffness),
        "kick": _KICK(given["kick"]),
    }
    return Ropes(numbers | options, Recipe(scheme, arithmetic, rounding, degrees))
