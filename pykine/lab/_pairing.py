"""Pairs a track's times with its positions, whatever kinds of array they are."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from pykine import _settings
from pykine._boundary import containers


def paired(given: dict[str, Any]) -> dict[str, np.ndarray]:
    """Broadcast checked arrays, by their labels if they have any, with the rows last."""
    t, values = given["t"], containers.computed(*given.values())
    if containers.is_kind(t, "pandas", "Series"):
        values = tuple(_along(t.index, value) for value in values)
    _check_shapes(dict(zip(given, values, strict=True)))
    outputs = containers.Outputs((np.dtype(float),) * len(given), (None,) * len(given), "")
    spread = containers.apply(lambda *each: tuple(np.broadcast_arrays(*each)), outputs, *values)
    if np.ndim(t) == 0:
        raise ValueError("t must be an array with a time for each row, not one number.")
    if np.ndim(t) == 1 and containers.is_kind(t, "xarray", "DataArray"):
        spread = tuple(array.transpose(..., t.dims[0]) for array in spread)
    shape = np.shape(spread[0])
    _settings.check_output_size(8 * len(given) * math.prod(shape), f"Tracks of shape {shape}")
    arrays = [np.array(containers.plain(array), float, order="C") for array in spread]
    return dict(zip(given, arrays, strict=True))


def _check_shapes(given: dict[str, Any]) -> None:
    dims = {
        name: v.dims for name, v in given.items() if containers.is_kind(v, "xarray", "DataArray")
    }
    if len(dims.get("t", ())) == 1 and dims.get("y") and dims["t"][0] not in dims["y"]:
        raise ValueError(
            f"t runs along the dimension {dims['t'][0]!r}, which y does not have. Rename one of "
            "them, so that their rows can be paired."
        )
    if dims and sum(map(containers.is_labelled, given.values())) > 1:  # xarray pairs them by name
        return
    try:
        np.broadcast_shapes(*map(np.shape, given.values()))
    except ValueError:
        shapes = ", ".join(f"{name} {np.shape(value)}" for name, value in given.items())
        raise ValueError(
            f"These shapes do not broadcast together: {shapes}. The last axis is the rows. "
            "Fill shorter tracks out with NaN."
        ) from None


def _along(index: Any, value: Any) -> Any:
    """Lay a Series, or a table with a column for each track, along the index of the times."""
    if not containers.is_pandas(value):
        return value
    if not value.index.equals(index):
        if not (index.is_unique and len(index) == len(value) and {*index} == {*value.index}):
            raise ValueError(
                "t, x and y have different labels, so their rows cannot be paired. Align them "
                "first, or pair them by position with .to_numpy()."
            )
        value = value.loc[index]
    return value.to_numpy().T
