"""What the plots of flights share: picking the paths of a batch, and naming and colouring them."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from pykine._boundary.containers import plain_together
from pykine._flights.plot_labels import Arguments, path_labels
from pykine._plot import style
from pykine._plot.scale import Scale

if TYPE_CHECKING:
    from pykine._flights.flight import Flight
    from pykine._flights.trajectory import Trajectory

MOST_LABELS = 8
_MOST_DOTS = 120  # frames that can be told apart


class Origin(NamedTuple):
    """Where a trajectory came from, for its marks and its legend."""

    flight: Flight | None
    method: str | None
    arguments: Arguments
    gravity: np.ndarray  # for each path
    slope: np.ndarray  # of the ground under each


class Path(NamedTuple):
    """One path, in the plot's units."""

    row: int
    look: dict[str, Any]  # its line's properties
    t: np.ndarray
    x: np.ndarray
    y: np.ndarray
    vx: np.ndarray
    vy: np.ndarray


def _rows(array: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Pick paths by their flat index."""
    return array.reshape(math.prod(array.shape[:-1]), array.shape[-1]).take(rows, axis=0)


def path_colors(ax: Axes, count: int, method: str | None) -> list[Any]:
    if count > len(style.PALETTE):
        return style.shades(count)
    used = [line.get_color() for line in ax.lines if line.get_gid() == "path"]
    own = style.METHOD_COLORS.get(method, style.BLUE) if method else style.TRUE_COLOR
    if count == 1 and own not in used:
        return [own]
    return sorted(style.PALETTE, key=used.count)[:count]


def one_label_each(labels: Any, total: int) -> list[Any]:
    """Return a label per path. A single one goes to the first, and stands for them all."""
    labels = [labels] if np.ndim(labels) == 0 else list(labels)
    if len(labels) not in (1, total):
        raise ValueError(
            f"label has {len(labels)} entries for {total} paths. Give one each, or one."
        )
    return [*labels, *[None] * (total - len(labels))]


def pick_paths(
    ax: Axes, trajectory: Trajectory, origin: Origin, scale: Scale, line: dict[str, Any]
) -> list[Path]:
    """Choose the paths to draw, their points, colours and labels."""
    total = math.prod(np.shape(trajectory.x)[:-1])
    rows = style.spread(total, style.MOST_CURVES)
    method = origin.method
    labels = line.pop("label", None)
    if labels is None:
        labels = path_labels(origin.arguments, method, total if total <= MOST_LABELS else 1, scale)
    labels = one_label_each(labels, total)

    paths = []
    fields = (trajectory.t, trajectory.x, trajectory.y, trajectory.vx, trajectory.vy)
    series = (_rows(values, rows) for values in plain_together(*fields))
    factors = [scale.factor(unit) for unit in ("s", "m", "m", "m/s", "m/s")]
    for row, color, *path in zip(rows, path_colors(ax, len(rows), method), *series, strict=True):
        t, _, y, *_ = path
        known = np.flatnonzero(np.isfinite(y))
        known = known[np.argsort(t[known])][style.spread(len(known), style.MOST_POINTS)]
        points = (values[known] * factor for values, factor in zip(path, factors, strict=True))
        look = {"color": color, "label": labels[row], "gid": "path"}
        look["linewidth"] = style.LINE_WIDTH if total <= MOST_LABELS else 1.0
        if method and len(known) <= _MOST_DOTS and total <= MOST_LABELS:
            look |= {"marker": "o", "markersize": 4.5, "linewidth": 1.2}
        paths.append(Path(row, look | style.full_names(line), *points))
    if total > len(rows):
        style.note(ax, f"showing {len(rows)} of {total:,} flights")
    return paths


def add_key(ax: Axes, entries: dict[str, dict[str, Any]]) -> None:
    """Say what marks or kinds of line mean, last in the legend, however many paths are added."""
    for old in [line for line in ax.lines if line.get_gid() == "key"]:
        old.remove()
    for name, look in entries.items():
        ax.plot([], [], color=style.GREY, label=name, gid="key", **look)
