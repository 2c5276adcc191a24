"""Quantities from other libraries, converted to SI. None of those libraries is imported.

Each converter takes a quantity and the wanted unit. It returns a magnitude, and the factor that
brings that to the unit. For a wrong dimension it raises TypeError or ValueError.
"""

from __future__ import annotations

import contextlib
import datetime
import re
import sys
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from pykine._boundary.containers import is_kind, is_lazy

Converter: TypeAlias = Callable[[Any, str], tuple[Any, float]]

_ANGLES = re.compile(r"deg|rad|arc|turn|rev|circle|cycle|mil\b")
_MISREAD = {
    "1/s": re.compile("turn|rev|circle|cycle"),  # one a second would be 2*pi
    "rad/s": re.compile("hertz|Hz"),  # one turn a second would be 1, and not 2*pi
    "": re.compile("bit|byte"),  # one byte would be 8
}


def converter_for(value: Any) -> Converter | None:
    """Return the converter for a quantity or a span of time, or None for anything else."""
    kind = type(value)  # not the instance: pandas would answer with a column called "unit"
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind == "m":
        return from_timedelta
    if isinstance(value, datetime.timedelta):
        return from_timedelta
    if hasattr(kind, "m_as"):
        return _from_pint
    if is_kind(value, "unyt", "unyt_array") or is_kind(value, "unyt.dask_array", "unyt_dask_array"):
        return _from_unyt
    if is_kind(value, "quantities", "Quantity"):
        return _from_quantities
    if is_kind(value, "astropy.units", "Quantity") or is_kind(value, "astropy.time", "TimeDelta"):
        return _from_astropy
    if is_kind(value, "astropy.table", "Column") and value.unit is not None:
        return _from_astropy
    if is_kind(value, "sympy", "Expr") and _sympy_units_in(value):
        return _from_sympy
    return None


def unit_of(value: Any) -> str:
    """Name a quantity's unit, for a message."""
    if is_kind(value, "sympy", "Expr"):
        return str(value.as_independent(*_sympy_units_in(value))[1])
    if is_kind(value, "quantities", "Quantity"):
        return str(value.dimensionality)
    unit = value.units if hasattr(value, "units") else getattr(value, "unit", "s")
    return str(unit) or "dimensionless units"


def magnitude_of(value: Any) -> Any:
    """Return a quantity's numbers, in the unit that `unit_of` names."""
    if is_kind(value, "sympy", "Expr"):
        return value.as_independent(*_sympy_units_in(value))[0]
    if converter_for(value) is from_timedelta:
        return from_timedelta(value, "s")[0]
    return value.magnitude if hasattr(value, "magnitude") else value.value


def is_unitless_angle(value: Any, converter: Converter, unit: str) -> bool:
    """Tell whether a pure number stands where an angle is wanted."""
    names = _loose_names(value, converter) if unit in ("rad", "deg") else None
    return names is not None and not _ANGLES.search(names)


def would_be_misread(value: Any, converter: Converter, unit: str) -> bool:
    """Tell whether a library would convert this by a factor that the user hardly means."""
    if unit in _MISREAD and (names := _loose_names(value, converter)):
        return bool(_MISREAD[unit].search(names))
    return unit == "deg" and is_unitless_angle(value, converter, unit)  # 30 is not 30 rad


def _loose_names(value: Any, converter: Converter) -> str | None:
    """Name the units, if their library is one that takes angles and bits for pure numbers."""
    if converter is _from_pint:
        return str([*value._units])
    if converter is _from_quantities:
        return str([*value.dimensionality])
    return str(_sympy_units_in(value)) if converter is _from_sympy else None


def _from_pint(value: Any, unit: str) -> tuple[Any, float]:
    magnitude = value.magnitude
    is_numeric = getattr(getattr(magnitude, "dtype", None), "kind", "O") in "iuf"
    if is_numeric or type(magnitude) in (int, float):
        with contextlib.suppress(TypeError):  # a registry of Decimals cannot scale floats
            return value.m_as(unit), 1.0
    return magnitude, float(type(value)(1, value.units).m_as(unit))


def _from_astropy(value: Any, unit: str) -> tuple[Any, float]:
    if is_kind(value, "astropy.time", "TimeDelta"):
        value = value.to("s")
    quantity = getattr(value, "quantity", value)
    if quantity.unit is None:
        raise ValueError
    magnitude = quantity.to_value(unit)
    if hasattr(value, "mask"):  # masked columns lose their mask on the way
        magnitude = np.ma.masked_array(getattr(magnitude, "unmasked", magnitude), value.mask)
    return magnitude, 1.0


def _from_unyt(value: Any, unit: str) -> tuple[Any, float]:
    wanted = sys.modules["unyt"].Unit(unit.replace("^", "**"))
    if not value.units.same_dimensions_as(wanted) or value.units.base_offset:
        raise ValueError
    magnitude = value.to_dask() if is_lazy(value) else value.view(np.ndarray)
    return magnitude, value.units.base_value / wanted.base_value


def _from_quantities(value: Any, unit: str) -> tuple[Any, float]:
    return value.magnitude, float(value.units.rescale(unit).magnitude)


def _sympy_units_in(expression: Any) -> set[Any]:
    module = sys.modules.get("sympy.physics.units")
    return set() if module is None else set(expression.atoms(module.Quantity))


def _from_sympy(value: Any, unit: str) -> tuple[Any, float]:
    sympy, si = sys.modules["sympy"], sys.modules["sympy.physics.units"]
    bases = {"m": si.meter, "s": si.second, "kg": si.kilogram, "rad": si.radian, "deg": si.degree}
    ratio = value / sympy.sympify(unit or "1", bases)
    number = si.convert_to(ratio, list(bases.values())[:4]).subs(si.radian, 1)
    if _sympy_units_in(number):
        raise ValueError
    return number, 1.0


def from_timedelta(value: Any, unit: str) -> tuple[Any, float]:
    if unit != "s":
        raise TypeError
    if isinstance(value, datetime.timedelta):  # pandas' own keeps its nanoseconds this way
        return value / datetime.timedelta(seconds=1), 1.0
    if np.datetime_data(value.dtype)[0] == "generic":  # a count of nothing in particular
        raise TypeError
    return value / np.timedelta64(1, "s"), 1.0
