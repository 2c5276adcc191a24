"""A fit beside its data, and the results of a batch."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from pykine._plot import style
from pykine._plot.scale import Scale
from pykine.lab._plot_tracks import POINTS, is_upright, plot_track

if TYPE_CHECKING:
    from pykine._flights.state import State
    from pykine.lab._track import Track

_SIZE = (8.0, 6.0)  # inches
_MOST_ESTIMATES = 200


def axes_for_a_file(count: int) -> tuple[Figure, list[Axes]]:
    """Make room for that many fits, in a figure that needs no screen."""
    width = _SIZE[0] if count == 1 else 5.5 * count
    figure = Figure(figsize=(width, _SIZE[1]), layout="constrained")
    return figure, list(figure.subplots(1, count, squeeze=False)[0])


def plot_fit(
    track: Track,
    model: State,
    residuals: np.ndarray,
    title: list[str],
    ax: Axes | None,
    scale: Scale,
) -> Axes:
    ax = style.new_axes(ax, _SIZE)
    below = _room_below(ax)
    plot_track(track, ax, scale, {"label": "measured"})
    across = model.t if is_upright(track) else model.x * scale.per_metre
    ax.plot(across, model.y * scale.per_metre, color=style.INK, lw=1.5, zorder=1.9, label="fitted")
    ax.set_title("\n".join(title), fontsize=style.TITLE_SIZE, parse_math=False)
    style.legend(ax, "best")

    shown = style.spread(len(track.t), style.MOST_POINTS)
    looks = [("x", style.ORANGE, "s"), ("y", style.BLUE, "o")][track.x is None :]
    below.axhline(0, color=style.INK, linewidth=1)
    for (name, color, marker), values in zip(looks, np.atleast_2d(residuals), strict=True):
        look: dict[str, Any] = POINTS | {"color": color, "marker": marker, "markersize": 4}
        below.plot(track.t[shown], values[shown] * scale.per_metre, label=name, **look)
    style.label(below, style.with_unit("t", scale.time), style.with_unit("residual", scale.length))
    style.legend(below)
    return ax


def _room_below(ax: Axes) -> Axes:
    """Return Axes for the residuals: those of an earlier fit, or else the lower third of ``ax``."""
    name = f"residuals of {id(ax)}"
    for other in ax.figure.axes:
        if other.get_label() == name:
            return other
    if (place := ax.get_subplotspec()) is None:
        left, bottom, width, height = ax.get_position().bounds
        ax.set_position((left, bottom + 0.45 * height, width, 0.55 * height))
        return ax.figure.add_axes((left, bottom, width, 0.3 * height), label=name)
    parts = place.subgridspec(2, 1, height_ratios=(2, 1))
    ax.set_subplotspec(parts[0])
    return ax.figure.add_subplot(parts[1], label=name)


def plot_estimates(
    name: str, unit: str, values: np.ndarray, errors: np.ndarray, ax: Axes | None
) -> Axes:
    ax = style.new_axes(ax)
    shown = style.spread(len(values), _MOST_ESTIMATES)
    bars = np.where(np.isfinite(errors), errors, np.nan)[shown]
    color = style.next_color(ax)
    ax.errorbar(
        shown, values[shown], bars, color=color, capsize=2, label="fit ± standard error", **POINTS
    )
    if len(fitted := values[np.isfinite(values)]):
        ax.axhline(np.median(fitted), color=style.INK, linewidth=1, label="median")
    if len(values) > _MOST_ESTIMATES:
        style.note(ax, f"showing {_MOST_ESTIMATES} of {len(values):,} fits")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    style.label(ax, "track", style.with_unit(name, unit))
    style.legend(ax)
    return ax
