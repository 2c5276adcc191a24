"""What the hurdle plots share: the track, the runner, and the axes of a sweep."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Rectangle

from pykine._boundary.containers import plain
from pykine._plot import style

EARLIEST_COLOR, LATEST_COLOR = style.BLUE, style.ORANGE
BODY_OVER_HURDLE = 1.7  # the runner's height plays no part in a hit, so it is only for show
_MOST_CELLS = 1000  # along each side of a map
_UNITS = {
    "speed": "{}/s",
    "jump_speed": "{}/s",
    "max_speed": "{}/s",
    "start_speed": "{}/s",
    "max_jump_speed": "{}/s",
    "wind": "{}/s",
    "acceleration": "{}/s²",
    "gravity": "{}/s²",
    "quadratic_drag": "1/{}",
    "linear_drag": "1/s",
    "dt": "s",
}


def draw_hurdles(
    ax: Axes, positions: Sequence[float], height: float, thickness: float, color: str = style.INK
) -> None:
    corners = np.array([(-0.5, 0), (-0.5, 1), (0.5, 1), (0.5, 0)]) * (thickness, height)
    boxes = [corners + np.array([position, 0]) for position in positions]
    ax.add_collection(PolyCollection(boxes, color=color, linewidth=1.5, zorder=3))


def draw_ground(ax: Axes) -> None:
    ax.axhline(0, color=style.GREY, linewidth=1.2, zorder=1)


def draw_runner(
    ax: Axes, x: float, y: float, width: float, hurdle_height: float, color: str
) -> Rectangle:
    size = width, BODY_OVER_HURDLE * hurdle_height
    box = Rectangle((x - width / 2, y), *size, facecolor=(color, 0.25), edgecolor=color, zorder=2)
    ax.add_patch(box)
    return box


class Sweep(NamedTuple):
    """One axis of a batch."""

    label: str
    values: np.ndarray
    picked: np.ndarray  # the indices along the axis that are drawn, in the order of `values`


def sweep_along(
    axis: int, result: Any, inputs: Mapping[str, Any], unit: str, most: int = style.MOST_POINTS
) -> Sweep:
    """Name an axis after the one argument that changes along it, or else number it."""
    size, found = result.shape[axis], []
    for name, value in inputs.items():
        if hasattr(value, "dims") and hasattr(result, "dims"):  # xarray pairs axes by name
            along = value.dims == (result.dims[axis],)
        else:
            shape = (1,) * (result.ndim - np.ndim(value)) + np.shape(value)
            along = shape[axis] == size > 1 and (np.size(value) == size or _only(value, axis))
        if along:
            found.append((name, value))
    label, values = f"index along axis {axis}" if result.ndim > 1 else "index", np.arange(size)
    if len(found) == 1:
        name, array = found[0][0], plain(found[0][1])
        line = array.ravel() if array.size == size else array.take(0, axis=1 - axis)
        if np.isfinite(line).all():
            label = style.with_unit(
                name.replace("_", " "), unit and _UNITS.get(name, "{}").format(unit)
            )
            values = line
    picked = np.argsort(values, kind="stable")[style.spread(size, most)]
    return Sweep(label, values[picked], picked)


def _only(value: Any, axis: int) -> bool:
    """Tell whether a full grid, such as one from meshgrid, changes along this axis alone."""
    grid = plain(value)
    return bool((grid == grid.take([0], axis=1 - axis)).all())


def note_left_out(ax: Axes, drawn: int, total: int) -> None:
    if drawn < total:
        style.note(ax, f"{drawn:,} of {total:,} drawn")


def draw_map(
    ax: Axes, result: Any, inputs: Mapping[str, Any], unit: str, name: str, least: float
) -> None:
    """Colour a 2-D result. Cells below `least`, and those with no answer, stay grey."""
    rows, columns = (sweep_along(axis, result, inputs, unit, _MOST_CELLS) for axis in (0, 1))
    cells = plain(result)[np.ix_(rows.picked, columns.picked)]
    shown = np.ma.masked_where(~(cells >= least), cells)
    mesh = ax.pcolormesh(
        columns.values, rows.values, shown, shading="nearest", cmap=style.COLORMAP, rasterized=True
    )
    bar = ax.figure.colorbar(mesh, ax=ax)
    bar.set_label(name, fontsize=style.LABEL_SIZE)
    bar.ax.tick_params(labelsize=style.TEXT_SIZE)
    if cells.dtype.kind == "i":
        bar.ax.yaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    style.label(ax, columns.label, rows.label)
    ax.grid(False)
    ax.set(xlim=ax.get_xlim(), ylim=ax.get_ylim())  # or a curve drawn later would add false grey
    ax.set_facecolor(style.PALE)
    note_left_out(ax, cells.size, result.size)


def check_drawable(result: Any) -> None:
    if np.ndim(result) > 2 or np.size(result) == 0:
        raise ValueError(
            f"A result of shape {result.shape} cannot be drawn. Pass arguments that broadcast to "
            "at most two axes, neither of them empty."
        )
