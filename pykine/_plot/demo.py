"""The figure that ``python -m pykine`` saves."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.figure import Figure

import pykine as pk
from pykine._plot import style


def demo_figure(hits: dict[str, Any], flights: pk.Flight) -> Figure:
    """Draw one hit by the physics, the textbook and a game, beside the spread of them all."""
    figure = Figure(figsize=(12.5, 4.0), layout="constrained")
    paths, spread = figure.subplots(1, 2, width_ratios=(5, 3))

    hit: dict[str, Any] = {"speed": 45, "angle": 45, "height": 1, "degrees": True}
    drag = hits["quadratic_drag"]
    pk.trajectory(**hit).plot(paths, label="the textbook's vacuum", color=style.GREY, ls="--")
    pk.trajectory(**hit, quadratic_drag=drag).plot(paths, label="the physics, with drag")
    pk.trajectory(**hit, quadratic_drag=drag, dt=1 / 5).plot(paths, label="a game at 5 frames/s")
    paths.set_ylim(top=95)
    paths.set_title("One baseball, three answers", fontsize=style.TITLE_SIZE)
    handles, labels = paths.get_legend_handles_labels()
    paths.legend(
        handles, labels, ncols=2, loc="upper left", fontsize=style.TEXT_SIZE, frameon=False
    )

    counts, angles, ranges = np.histogram2d(hits["angle"], flights.range, bins=70)
    cells = spread.pcolormesh(
        angles, ranges, np.where(counts, counts, np.nan).T, cmap=style.COLORMAP
    )
    figure.colorbar(cells).set_label("hits", fontsize=style.TEXT_SIZE)
    style.label(spread, "launch angle (°)", "range (m)", f"{len(flights.range):,} hits in the wind")
    return figure
