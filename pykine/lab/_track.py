"""A ball's measured positions."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from pykine import _settings
from pykine._boundary import carried
from pykine._boundary.messages import at_index
from pykine._boundary.parameter import Parameter
from pykine._boundary.unit_names import FieldUnits
from pykine._result import Result
from pykine.lab._pairing import paired
from pykine.lab._report import html_list

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from pykine._plot.scale import Scale

TIME = Parameter("t", "s", tiny=True)
_X, _Y = Parameter("x", "m", tiny=True), Parameter("y", "m", tiny=True)
_START, _END = Parameter("start", "s", tiny=True), Parameter("end", "s", tiny=True)


@dataclass(frozen=True, repr=False, eq=False, init=False)
class Track(Result):
    """Where a ball was seen, and when. `read` makes one from a file.

    Parameters
    ----------
    t, x, y : array_like
        Times in s, which never decrease, and positions in m, with y up. ``x`` is None for a drop.
        They broadcast: the last axis is the rows, and any before it make a batch of tracks. NaN
        marks a missing row.

    Attributes
    ----------
    t, x, y : ndarray
        Copies, of one shape, that cannot be changed.
    notes : tuple of str
        How a file was read, and which of its lines were left out.

    Examples
    --------
    >>> track = pk.lab.Track([0, 0.1, 0.2, 0.3], None, [1.0, 0.951, 0.804, 0.559])
    >>> track.between(0.1, 0.2).y
    array([0.951, 0.804])
    """

    t: np.ndarray
    x: np.ndarray | None
    y: np.ndarray

    notes: ClassVar[tuple[str, ...]] = ()
    _in_pixels: ClassVar[bool] = False
    _series_axis = "row"
    _si_units = FieldUnits(t="s", x="m", y="m")

    def __init__(self, t: ArrayLike, x: ArrayLike | None, y: ArrayLike) -> None:
        before = carried.log.counts
        given = {"y": _Y(y)} | ({} if x is None else {"x": _X(x)}) | {"t": TIME(t)}
        arrays = paired(given)
        _refuse_going_back(arrays["t"])
        self._keep(**{"x": None} | arrays)._with_units(before)
        self._freeze()

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._freeze()

    def _freeze(self) -> None:
        """A Fit shares these arrays, so they must never change."""
        for array in self._shown().values():
            array.flags.writeable = False

    @property
    def _present(self) -> np.ndarray:
        present: np.ndarray = ~np.isnan(self.t + self.y + (0 if self.x is None else self.x))
        return present

    def _like(self, t: np.ndarray, x: np.ndarray | None, y: np.ndarray) -> Track:
        """Make a track of other rows, in the same units."""
        return Track(t, x, y)._keep(_known=self._known, _in_pixels=self._in_pixels)

    def _with_each(self, change: Callable[[np.ndarray], np.ndarray]) -> Track:
        return self._like(
            change(self.t), None if self.x is None else change(self.x), change(self.y)
        )

    def _part(self, index: Any) -> Track:
        return self._with_each(lambda array: array[index])

    def _noting(self, note: str, whole: Track) -> Track:
        return self._keep(notes=(*whole.notes, note)) if whole.notes else self

    def between(self, start: float | None = None, end: float | None = None) -> Track:
        """Keep the rows from the time ``start`` to the time ``end``, both included.

        None is no limit. In a batch, a row that only some tracks keep is NaN in the others.
        """
        low, high = _limit(_START, start, -math.inf), _limit(_END, end, math.inf)
        slack = 4 * np.finfo(float).eps * abs(self.t)  # so that 3 * 0.1 is within an end of 0.3
        inside = (self.t + slack >= low) & (self.t - slack <= high)
        if not inside.any():
            times = self.t[~np.isnan(self.t)]
            span = f"t runs from {times.min():g} to {times.max():g}" if times.size else "no times"
            raise ValueError(f"No row is from start={low:g} to end={high:g}: {span}.")
        rows = inside.reshape(-1, inside.shape[-1]).any(axis=0)
        kept = self._with_each(lambda array: np.where(inside, array, np.nan)[..., rows])
        return kept._noting(f"Kept t from {low:g} to {high:g}.", self)

    def arcs(self) -> list[Track]:
        """Return a Track for each stretch of free flight, in order, for one track.

        The rows in the hand, at rest or rolling are left out, and a bounce ends an arc. An arc
        has at least four rows, and curves clearly more than its noise. `fit` takes the whole list.
        """
        from pykine.lab._arcs import MOST_ROWS, find_arcs

        if self.t.ndim > 1:
            raise ValueError(
                f"arcs() takes one track, not a batch of shape {self.t.shape[:-1]}. Make a Track "
                "of each."
            )
        seen = self._part(self._present)
        if len(seen.t) > MOST_ROWS:
            raise ValueError(
                f"arcs() takes at most {MOST_ROWS:,} rows, not {len(seen.t):,}. Choose a part with "
                "between(start, end)."
            )
        found = find_arcs(seen.t, seen.x, seen.y)
        return [
            seen._part(rows)._noting(f"Kept arc {number} of {len(found)}.", self)
            for number, rows in enumerate(found, 1)
        ]

    def plot(self, ax: Axes | None = None, *, unit: str | None = "m", **line: Any) -> Axes:
        """Draw the points: y against x, or against time if x hardly changes. Returns the Axes.

        ``unit`` is that of the lengths, and ``line`` takes Matplotlib's line properties.
        """
        from pykine.lab._plot_tracks import plot_track

        return plot_track(self, ax, self._plot_scale(unit), line)

    def _plot_scale(self, unit: str | None) -> Scale:
        return self._scale("px" if self._in_pixels and unit == "m" else unit)

    def __repr__(self) -> str:
        return "\n".join([super().__repr__(), *self.notes])

    def _repr_html_(self) -> str:
        return super()._repr_html_() + html_list(self.notes)


def _limit(parameter: Parameter, time: Any, no_limit: float) -> float:
    is_open = time is None or (not getattr(time, "ndim", 0) and time == no_limit)
    return no_limit if is_open else parameter.scalar(time)


def stacked(tracks: Sequence[Track]) -> Track:
    """Make a batch of single tracks, filling the shorter ones out with missing rows."""
    if not tracks:
        raise ValueError("There is no track to fit: the list is empty.")
    if len({(track.x is None, track._in_pixels) for track in tracks}) > 1:
        raise ValueError(
            "These tracks mix drops with throws, or pixels with metres. Fit each kind by itself."
        )
    if any(track.t.ndim > 1 for track in tracks):
        raise ValueError("A list of tracks must hold single tracks, not batches.")
    shape = (3, len(tracks), max(len(track.t) for track in tracks))
    _settings.check_output_size(8 * math.prod(shape), f"Tracks of shape {shape[1:]}")
    t, x, y = np.full(shape, np.nan)
    for i, track in enumerate(tracks):
        rows = i, slice(len(track.t))
        t[rows], x[rows], y[rows] = track.t, np.nan if track.x is None else track.x, track.y
    vaguest = min(tracks, key=lambda track: len(track._known))
    return vaguest._like(t, None if tracks[0].x is None else x, y)


def _refuse_going_back(t: np.ndarray) -> None:
    if not t.size:
        return
    latest = np.fmax.accumulate(t, axis=-1)
    if (t < latest).any():
        index = np.unravel_index(np.argmax(t < latest), t.shape)
        raise ValueError(
            f"t must not decrease along a track, but it goes from {latest[index]:g} to "
            f"{t[index]:g}{at_index(index)}. Sort the rows by time, or make a Track of each throw."
        )
