"""Graphs of paths against time: position, velocity and energy."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes

from pykine._flights.plot_curves import Origin, Path, add_key, pick_paths
from pykine._plot import style
from pykine._plot.scale import Scale

if TYPE_CHECKING:
    from pykine._flights.trajectory import Trajectory

_LINE_STYLES = ("-", "--", ":")


def _curves(kind: str, path: Path, gravity: float) -> dict[str, np.ndarray]:
    if kind == "position":
        return {"height y": path.y, "distance x": path.x}
    if kind == "velocity":
        return {"vertical $v_y$": path.vy, "horizontal $v_x$": path.vx}
    kinetic, potential = (path.vx**2 + path.vy**2) / 2, gravity * path.y
    return {"total": kinetic + potential, "kinetic": kinetic, "potential": potential}


def _axis_label(kind: str, scale: Scale) -> str:
    if kind == "position":
        return style.with_unit(kind, scale.length)
    if kind == "velocity":
        return style.with_unit(kind, scale.name("m/s"))
    unit = scale.name("m^2/s^2")
    return style.with_unit("energy per unit mass", "J/kg" if unit == "m²/s²" else unit)


def plot_against_time(
    kind: str,
    trajectory: Trajectory,
    origin: Origin,
    ax: Axes | None,
    scale: Scale,
    line: dict[str, Any],
) -> Axes:
    """Each path has its colour, and each quantity its kind of line."""
    ax = style.new_axes(ax)
    key: dict[str, dict[str, Any]] = {}
    for path in pick_paths(ax, trajectory, origin, scale, line):
        curves = _curves(kind, path, origin.gravity[path.row] * scale.factor("m/s^2"))
        for (name, values), dashes in zip(curves.items(), _LINE_STYLES, strict=False):
            key[name] = {"linestyle": dashes, "linewidth": style.LINE_WIDTH}
            others = {"linestyle": dashes, "label": None, "marker": "", "gid": None}
            ax.plot(path.t, values, **(path.look if dashes == "-" else path.look | others))
    add_key(ax, key)
    style.label(ax, style.with_unit("time t", scale.time), _axis_label(kind, scale))
    style.legend(ax)
    return ax
