"""The peaks of a bouncing ball."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from pykine._boundary.containers import plain
from pykine._flights.plot_curves import one_label_each, path_colors
from pykine._plot import style
from pykine._plot.scale import Scale


def plot_peaks(
    peaks: Any, method: str, ax: Axes | None, scale: Scale, line: dict[str, Any]
) -> Axes:
    ax = style.new_axes(ax)
    peaks = plain(peaks)
    rows = peaks.reshape(math.prod(peaks.shape[:-1]), peaks.shape[-1])
    shown = style.spread(rows.shape[1], style.MOST_POINTS)
    drawn = style.spread(len(rows), style.MOST_CURVES)
    labels = one_label_each(line.pop("label", method), len(rows))
    for row, color in zip(drawn, path_colors(ax, len(drawn), method), strict=True):
        look = {"color": color, "label": labels[row], "marker": "o", "gid": "path"}
        look["linewidth"] = style.LINE_WIDTH
        ax.plot(shown + 1, rows[row, shown] * scale.per_metre, **{**look, **style.full_names(line)})
    if len(rows) > style.MOST_CURVES:
        style.note(ax, f"showing {style.MOST_CURVES} of {len(rows):,} balls")
    ax.update_datalim(np.array([[1.0, 0.0]]))
    ax.autoscale_view()
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    style.label(ax, "bounce", style.with_unit("peak height", scale.length))
    style.legend(ax)
    return ax
