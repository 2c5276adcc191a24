"""What a batch keeps of its arguments, to name the axes of its plot.

It cannot keep the caller's arrays, which may change, and copies of large ones would add to its
memory. So of a large array it keeps only the values that a plot would show.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from pykine._boundary.containers import is_lazy, is_pandas, plain
from pykine._boundary.physical import AIR
from pykine._plot.sampling import MOST_POINTS, spread
from pykine._plot.scale import Scale

_MOST_CELLS = 1000  # along each side of a map
_LINES_COMPARED = 32  # to tell whether a large grid changes along one axis alone
_UNITS = {  # of the arguments that are not lengths
    **dict.fromkeys(("speed", "jump_speed", "max_speed", "start_speed", "max_jump_speed"), "m/s"),
    **{name: parameter.unit for name, parameter in AIR.items()},
    "acceleration": "m/s^2",
    "dt": "s",
    "coyote": "s",
    "hold_frames": "",
}


class Outline(NamedTuple):
    """Stands in for a large argument."""

    shape: tuple[int, ...]
    lines: dict[int, np.ndarray]  # as `_lines` gives them

    @property
    def ndim(self) -> int:
        return len(self.shape)


class Sweep(NamedTuple):
    """One axis of a batch, as it is drawn."""

    name: str
    unit: str | None
    values: np.ndarray
    picked: np.ndarray  # the indices along the axis that are drawn, in the order of `values`


def own(arguments: dict[str, Any], result: Any) -> dict[str, Any]:
    """Put the arguments beyond the reach of later changes. ``result`` is a field of their shape."""
    if type(result) in (float, int):
        return arguments
    kept = dict(arguments)
    for name, value in arguments.items():
        if type(value) is not float and not is_lazy(value):
            is_large = value.size > MOST_POINTS and not math.isnan(result.size)
            kept[name] = Outline(value.shape, _lines(value, result)) if is_large else value.copy()
    return kept


def sweeps(result: Any, arguments: Mapping[str, Any], scale: Scale) -> list[Sweep]:
    """Name each axis after the one argument that changes along it, or else number it."""
    if np.ndim(result) > 2 or np.size(result) == 0:
        raise ValueError(
            f"A result of shape {result.shape} cannot be drawn. Pass arguments that broadcast to "
            "at most two axes, neither of them empty."
        )
    lines = {
        name: value.lines if isinstance(value, Outline) else _lines(value, result)
        for name, value in arguments.items()
        if np.ndim(value)
    }
    found = []
    for axis in range(np.ndim(result)):
        picked = _picked(result, axis)
        name = f"index along axis {axis}" if result.ndim > 1 else "index"
        unit, values = None, picked
        varied = [name for name in lines if axis in lines[name]]
        if len(varied) == 1 and np.isfinite(line := lines[varied[0]][axis]).all():
            si_unit = _UNITS.get(varied[0], "m")
            name, unit = varied[0].replace("_", " "), scale.name(si_unit)
            values = line * scale.factor(si_unit)
        order = np.argsort(values, kind="stable")
        found.append(Sweep(name, unit, values[order], picked[order]))
    return found


def _picked(result: Any, axis: int) -> np.ndarray:
    return spread(result.shape[axis], MOST_POINTS if result.ndim == 1 else _MOST_CELLS)


def _lines(value: Any, result: Any) -> dict[int, np.ndarray]:
    """Return the values that are drawn along each axis along which alone an argument changes."""
    if result.ndim > 2 or result.size == 0:
        return {}
    array = _on_the_axes_of(result, value)
    lines = {}
    for axis, size in enumerate(result.shape):
        by_name = getattr(value, "dims", None) == getattr(result, "dims", "")[axis : axis + 1]
        if array.shape[axis] == size and (size > 1 or by_name):
            grid = np.atleast_2d(array if axis == array.ndim - 1 else array.T)
            rows = grid[np.ix_(spread(len(grid), _LINES_COMPARED), _picked(result, axis))]
            if len(rows) == 1 or (rows == rows[0]).all():
                lines[axis] = rows[0].copy()
    return lines


def _on_the_axes_of(result: Any, value: Any) -> np.ndarray:
    """Return an argument's numbers, paired with the result's as the call paired them."""
    if is_pandas(value) and hasattr(type(result), "dims"):
        value = type(result)(value)
    if hasattr(type(value), "dims"):
        missing = [dim for dim in result.dims if dim not in value.dims]
        value = value.expand_dims(missing).transpose(*result.dims)
    elif is_pandas(value) and is_pandas(result):
        pairs = zip(value.axes, result.axes, strict=True)
        value = value if all(a.equals(b) for a, b in pairs) else value.reindex_like(result)
    # A checked masked array has NaN under its mask, so it needs no filled copy.
    array = plain(value) if is_lazy(value) else np.asarray(value)
    return array.reshape((1,) * (result.ndim - array.ndim) + array.shape)
