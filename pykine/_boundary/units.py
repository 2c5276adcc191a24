"""Quantities from Pint and astropy, converted to SI. Neither library is imported."""

from __future__ import annotations

from typing import Any


def has_units(value: Any) -> bool:
    """Tell whether this is a quantity, or a list with one inside."""
    if isinstance(value, list | tuple):
        kinds = set(map(type, value)) - {int, float}
        return bool(kinds) and any(has_units(item) for item in value if type(item) in kinds)
    kind = type(value)  # not the instance: pandas would answer with a column called "unit"
    if hasattr(kind, "m_as") or (hasattr(kind, "unit") and hasattr(kind, "to")):
        return getattr(value, "unit", True) is not None  # an astropy Column may have none
    return False


def convert(name: str, value: Any, unit: str) -> Any:
    """Return the magnitude of a quantity in ``unit``."""
    if isinstance(value, list | tuple):
        return [convert(name, item, unit) if has_units(item) else item for item in value]
    is_pint = hasattr(value, "m_as")
    try:
        if is_pint:
            return value.m_as(unit)
        magnitude = getattr(value, "quantity", value).to_value(unit)
    except (TypeError, ValueError) as error:
        given = value.units if is_pint else value.unit
        raise ValueError(
            f"{name} is in {str(given) or 'dimensionless units'}, which cannot be converted to "
            f"{unit or 'a pure number'}. Give it in units of that dimension."
        ) from error
    if hasattr(value, "mask"):  # astropy's masked columns lose their mask on the way
        import numpy as np

        return np.ma.masked_array(getattr(magnitude, "unmasked", magnitude), value.mask)
    return magnitude
