"""The arguments that `swing`, `damping` and `budget` share."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from pykine._boundary.options import choose, flag, refuse_unused
from pykine._boundary.parameter import Parameter
from pykine._boundary.physical import ANGLE, DT, velocity_arguments

# Each is in the order of its enum in csrc/kine/rope.h.
SchemeName: TypeAlias = Literal["pullback", "project", "shake", "spring"]
ArithmeticName: TypeAlias = Literal["float64", "float32", "fixed"]
RoundingName: TypeAlias = Literal["truncate", "floor", "nearest"]
SCHEMES, ARITHMETICS, ROUNDINGS = map(get_args, (SchemeName, ArithmeticName, RoundingName))

INPUTS = "length angle gravity dt velocity[0] velocity[1] frac_bits pull stiffness kick"
LENGTH = Parameter("length", "m", "positive")
_FRAC_BITS = Parameter("frac_bits", "", "non-negative", most=60, whole=True)
_PULL = Parameter("pull", "m", "positive")
_STIFFNESS = Parameter("stiffness", "1/s^2", "positive")
_KICK = Parameter("kick", "m/s", "non-negative")
_DEFAULT_FRAC_BITS, _DEFAULT_PULL = 8.0, 1 / 16


class Recipe(NamedTuple):
    """How a result was simulated, for its plots."""

    scheme: str
    arithmetic: str
    rounding: str
    degrees: bool


class Ropes(NamedTuple):
    """Checked arguments, in the order that the engine takes them."""

    values: tuple[Any, ...]
    options: tuple[float, ...]
    recipe: Recipe

    @property
    def fixed(self) -> bool:
        return self.recipe.arithmetic == "fixed"


def check_ropes(
    length: Any,
    angle: Any,
    checked_gravity: Any,
    dt: Any,
    velocity: Any,
    scheme: str,
    arithmetic: str,
    frac_bits: Any,
    rounding: str | None,
    pull: Any,
    stiffness: Any,
    kick: Any,
    degrees: bool,
) -> Ropes:
    """Check everything but gravity, whose range depends on the call."""
    degrees = flag("degrees", degrees)
    codes = choose("scheme", scheme, SCHEMES), choose("arithmetic", arithmetic, ARITHMETICS)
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
    options = *codes, choose("rounding", rounding, ROUNDINGS), float(degrees)
    default_pull = _DEFAULT_PULL if scheme == "pullback" else 0.0
    values = (
        LENGTH(length),
        ANGLE(angle, degrees),
        checked_gravity,
        DT(dt),
        *velocity_arguments(velocity),
        _DEFAULT_FRAC_BITS if frac_bits is None else _FRAC_BITS(frac_bits),
        default_pull if pull is None else _PULL(pull),
        0.0 if stiffness is None else _STIFFNESS(stiffness),
        _KICK(kick),
    )
    return Ropes(values, options, Recipe(scheme, arithmetic, rounding, degrees))
