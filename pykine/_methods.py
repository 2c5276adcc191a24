"""The table of frame-loop integrators."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from pykine._boundary.options import choose


class Method(NamedTuple):
    """One entry of ``METHODS``, the integrators that a frame loop can use.

    Attributes
    ----------
    order : int
        Halving ``dt`` divides the error by ``2**order``.
    description : str
    evaluations : int
        Force evaluations per step.

    Examples
    --------
    >>> pk.METHODS["rk4"].order
    4
    """

    order: int
    description: str
    evaluations: int


# In the order of kine_method in csrc/kine/model.h.
METHODS: Mapping[str, Method] = MappingProxyType(
    {
        "explicit_euler": Method(1, "Position first, with the old velocity.", 1),
        "semi_implicit_euler": Method(1, "Velocity first, then position with the new one.", 1),
        "midpoint": Method(2, "The slope half-way along an Euler step.", 2),
        "heun": Method(2, "The mean of the slopes at both ends of an Euler step.", 2),
        "verlet": Method(2, "Velocity Verlet, with its second force taken at v + a*dt.", 2),
        "rk4": Method(4, "The classical Runge-Kutta method.", 4),
    }
)
DEFAULT_METHOD = "semi_implicit_euler"
_NAMES = tuple(METHODS)


def method_code(method: str | None) -> float:
    """Return the engine's number for a method; None stands for the default."""
    return choose("method", DEFAULT_METHOD if method is None else method, _NAMES)
