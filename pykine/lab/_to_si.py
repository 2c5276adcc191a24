"""Turns a column into seconds or metres, with a note on how that was done."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from pykine.lab import _cells
from pykine.lab._columns import Column, Columns
from pykine.lab._names import measure, quoted

_LONGEST_STEP = 4  # s. Whole-number times this far apart, with no unit, are not a throw's seconds.


def _with_unit(
    columns: Columns, column: Column, key: str, ticks: Any = None
) -> tuple[np.ndarray, str]:
    """Return a column's numbers and their unit, from its header or from its cells."""
    values, typed = _cells.numbers(columns.cells(column), ticks)
    if np.isnan(values).all():
        cure = (
            "Pick another with x=, or pass x=False for a drop."
            if key == "x"
            else f"Pick another with {key}=."
        )
        raise columns.error(f"{column} has no numbers", cure)
    is_clock = any(":" in cell for cell in columns.cells(column).text[:1])
    if typed and measure(column.name.unit) not in (None, measure(typed)) and not is_clock:
        raise columns.error(
            f"{column} is in {quoted(column.name.unit)}, but its cells say {quoted(typed)}",
            "Take one of the two out.",
        )
    return values, typed or column.name.unit


def times(columns: Columns, column: Column | None, fps: float | None) -> tuple[np.ndarray, str]:
    if column is None:
        if fps is None:
            raise ValueError('t="row" counts frames, so it needs fps=, the frames a second.')
        lines, note = columns.table.lines, f"t counts the rows, at {fps:g} a second."
        if lines[-1] - lines[0] >= len(lines):
            note += " Empty lines are not counted as frames: write nan for a frame with no mark."
        return np.arange(len(lines)) / fps, note
    has_ticks = False

    def ticks(digits: str) -> float:
        nonlocal has_ticks
        has_ticks = True
        if columns.table.grid.from_kinovea:  # which writes hundredths or thousandths
            return float(f"0.{digits}")
        return math.nan if fps is None else int(digits) / fps

    values, unit = _with_unit(columns, column, "t", ticks)
    kind, size = measure(unit) or ("frame" if column.name.role == "frame" else "", 1.0)
    seen = values[~np.isnan(values)]
    are_whole = bool((abs(seen - np.round(seen)) < 1e-6).all())
    if fps is not None and (kind == "frame" or (not kind and are_whole)):
        return values / fps, f"t is {column}, at {fps:g} frames a second."
    if fps is not None and not (has_ticks and not columns.table.grid.from_kinovea):
        cure = 'Leave fps out, or pass t="row" too if each row is a frame.'
        raise columns.error(f"fps does nothing, as {column} holds times and not frames", cure)
    if kind == "frame":
        raise columns.error(f"{column} counts frames", "Pass fps=, the frames a second.")
    if unit and kind != "s":
        cure = "Pick another column with t=, or write its unit as s or ms."
        raise columns.error(f"{quoted(unit)} in {column} is not a known unit of time", cure)
    if not unit and are_whole and len(seen) > 2:
        if np.median(abs(np.diff(seen))) >= _LONGEST_STEP or columns.table.grid.from_kinovea:
            raise columns.error(
                f"{column} has whole numbers and no unit",
                "Pass fps=1000 if they are ms, the frame rate if they are frames, or 1 if seconds.",
            )
        return values, f"t is {column}, taken to be in s. If it counts frames, pass fps=."
    return _scaled(values, size), f"t is {column}, {'in ' + unit if unit else 'taken to be in s'}."


def lengths(
    columns: Columns, column: Column, key: str, scale: float | None
) -> tuple[np.ndarray, str, tuple[str, float]]:
    """Return the positions, a note on them, and the kind and size of the unit that they had."""
    values, unit = _with_unit(columns, column, key)
    kind, size = measure(unit) or ("", 1.0)
    if scale is not None:
        return values * scale, f"{key} is {column}, at {scale:g} m a unit.", ("m", scale)
    if unit and kind not in ("m", "px"):
        cure = f"Pick another column with {key}=, or pass scale=, in metres per unit."
        raise columns.error(f"{quoted(unit)} in {column} is not a known unit of length", cure)
    said = {
        "m": f"in {unit}",
        "px": "left in pixels, as no scale= was given",
        "": "taken to be in m",
    }
    return _scaled(values, size), f"{key} is {column}, {said[kind]}.", (kind, size)


def _scaled(values: np.ndarray, size: float) -> np.ndarray:
    """Dividing by 100 rounds as typing the metres would have. Multiplying by 0.01 does not."""
    parts = round(1 / size)
    scaled: np.ndarray = values / parts if math.isclose(parts * size, 1) else values * size
    return scaled
