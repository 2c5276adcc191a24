"""Pictures of flights: paths to scale over their ground, and their animation."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes

from pykine._boundary.containers import plain_together
from pykine._flights.plot_curves import MOST_LABELS, Origin, Path, add_key, pick_paths
from pykine._plot import style
from pykine._plot.scale import Scale

if TYPE_CHECKING:
    from pykine._flights.flight import Flight
    from pykine._flights.trajectory import Trajectory
    from pykine._plot.animation import Animation

_LANDMARKS = (("apex", "^"), ("landing", "v"))


def _draw_paths(
    ax: Axes,
    trajectory: Trajectory,
    origin: Origin,
    scale: Scale,
    marks: bool,
    line: dict[str, Any],
) -> list[Path]:
    paths = pick_paths(ax, trajectory, origin, scale, line)
    for path in paths:
        ax.plot(path.x, path.y, **path.look)
    if marks and origin.flight is not None:
        _mark_landmarks(ax, origin.flight, origin.slope, scale, paths)
    _frame_scene(ax, scale.length, {origin.slope[path.row] for path in paths})
    return paths


def _mark_landmarks(
    ax: Axes, flight: Flight, slopes: np.ndarray, scale: Scale, paths: list[Path]
) -> None:
    rows = [path.row for path in paths]
    fields = plain_together(flight.apex_time, flight.apex, flight.time, flight.range)
    size = 10 if len(paths) <= MOST_LABELS else 6
    look: dict[str, Any] = {"markersize": size, "mec": "white", "mew": 0.6, "zorder": 3}
    for path, *values in zip(paths, *(f.ravel()[rows] for f in fields), strict=True):
        if not len(path.t):
            continue
        apex_time, apex, time, distance = values
        apex, distance = apex * scale.per_metre, distance * scale.per_metre
        landing = time, distance, slopes[path.row] * distance
        points = (apex_time, np.interp(apex_time, path.t, path.x), apex), landing
        for (_, marker), (t, x, y) in zip(_LANDMARKS, points, strict=True):
            if path.t[0] <= t <= path.t[-1]:
                y = path.y[-1] if t == path.t[-1] else y  # a whole last frame ends underground
                ax.plot(x, y, marker, color=path.look["color"], **look)
    add_key(ax, {name: {"marker": m, "markersize": 8, "ls": ""} for name, m in _LANDMARKS})


def _draw_ground(ax: Axes, slopes: set[float]) -> None:
    drawn = {line.get_gid() for line in ax.lines}
    look: dict[str, Any] = {"color": style.GREY, "linewidth": 1.2, "zorder": 1}
    for slope in sorted(filter(math.isfinite, slopes)) or [0.0]:
        if slope == 0 and "ground" not in drawn:
            ax.axhline(0, gid="ground", **look)
        elif slope != 0 and (name := f"ground at slope {slope:.12g}") not in drawn:
            ax.axline((0, 0), slope=slope, gid=name, **look)


def _frame_scene(ax: Axes, unit: str | None, slopes: set[float]) -> None:
    """Draw the ground, and set an equal scale on Axes that are neither a sliver nor a needle."""
    _draw_ground(ax, slopes)
    (left, bottom), (right, top) = ax.dataLim.get_points()
    if np.isfinite([left, bottom, right, top]).all():
        spare = max(0.0, 0.8 * (top - bottom) - (right - left)) / 2
        top = max(top, bottom + 0.25 * (right - left))
        ax.update_datalim([(left - spare, bottom), (right + spare, top)])
    ax.set_aspect("equal")
    ax.autoscale_view()
    style.label(ax, style.with_unit("distance x", unit), style.with_unit("height y", unit))
    style.legend(ax)


def plot_trajectory(
    trajectory: Trajectory,
    origin: Origin,
    ax: Axes | None,
    scale: Scale,
    marks: bool,
    line: dict[str, Any],
) -> Axes:
    ax = style.new_axes(ax)
    _draw_paths(ax, trajectory, origin, scale, marks, line)
    return ax


def animate_trajectory(
    trajectory: Trajectory, origin: Origin, ax: Axes | None, scale: Scale
) -> Animation:
    from pykine._plot.animation import animate

    ax = style.new_axes(ax)
    drawn = _draw_paths(ax, trajectory, origin, scale, True, {"alpha": 0.45})
    paths = [path for path in drawn if len(path.t)]
    if not paths:
        raise ValueError("There is nothing to animate: every path is NaN, or there are none.")
    balls = [
        ax.plot([], [], "o", color=path.look["color"], markersize=11, zorder=4)[0] for path in paths
    ]
    seconds = " s" if "s" in scale.known else ""

    def draw(t: float) -> None:
        ax.set_title(f"t = {t:.2f}{seconds}", loc="left", fontsize=style.TITLE_SIZE)
        for ball, path in zip(balls, paths, strict=True):
            ball.set_data([np.interp(t, path.t, path.x)], [np.interp(t, path.t, path.y)])

    return animate(ax, draw, min(p.t[0] for p in paths), max(p.t[-1] for p in paths))
