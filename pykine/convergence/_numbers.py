"""Reads the numbers that a user's function returns."""

from __future__ import annotations

from typing import Any

import numpy as np

from pykine._boundary.containers import is_masked
from pykine._boundary.reading import in_si

_PLAIN, _FLOAT64 = (float, np.float64, np.float32), np.dtype(float)  # which carry no unit


def as_numbers(value: Any) -> np.ndarray | None:
    """Return a new float array, in SI and with NaN where it is masked; or None for other things."""
    if type(value) in _PLAIN or (type(value) is np.ndarray and value.dtype is _FLOAT64):
        return np.array(value, float)
    value = in_si("A number that pykine is given", value)
    try:
        array = np.array(value)
    except (TypeError, ValueError):
        if not isinstance(value, list | tuple):
            return None
        parts: list[Any] = [as_numbers(part) for part in value]  # such as [1.0, array([2.0])]
        if not all(part is not None and part.size == 1 for part in parts):
            return None
        return np.concatenate(parts, axis=None)
    if array.dtype.kind not in "iuf":
        return None
    if is_masked(value):
        return np.where(np.ma.getmaskarray(value), np.nan, array.astype(float))
    return array.astype(float, copy=False)
