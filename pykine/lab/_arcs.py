"""Finds the stretches of free flight in a track, in any unit of length and either way up.

The engine divides the track into parabolas. Neighbours that one flight explains are joined, since
drag and perspective bend a flight away from a parabola. The stretches that then fall as the
clearest one does are the arcs.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from pykine._boundary.kernel import Named
from pykine.lab._engine import DIVIDE, DRAGS, EARTH, TRY_FIT, as_bits, tables

MOST_ROWS = 10_000  # dividing takes up to their square
_FEWEST_ROWS = 4  # a parabola passes through any three
_CLEAR = 4  # standard errors


class _Edge(NamedTuple):
    """What a piece's parabola gives at one time: rows of position, velocity and acceleration."""

    motion: np.ndarray
    errors: np.ndarray  # of each row
    squares: float


class _Fall(NamedTuple):
    gravity: float
    error: float

    @property
    def clarity(self) -> float:
        return abs(self.gravity) / self.error


def find_arcs(t: np.ndarray, x: np.ndarray | None, y: np.ndarray) -> list[slice]:
    """Return the rows of each arc, for one track with no missing rows."""
    if len(t) < _FEWEST_ROWS or t[0] == t[-1]:
        return []
    points = np.column_stack([y] if x is None else [x, y])
    if not (extent := np.ptp(points, axis=0).max()):
        return []
    # The search works on numbers near 1. These units are powers of two, so nothing is rounded.
    second, metre = (math.frexp(size)[1] for size in (t[-1] - t[0], extent))
    with np.errstate(all="ignore"):  # times that all but coincide give NaN, which is no arc
        earth = float(np.ldexp(EARTH, 2 * second - metre))
        return _Search(np.ldexp(t - t[0], -second), np.ldexp(points - points[0], -metre)).arcs(
            earth
        )


def _noise(t: np.ndarray, points: np.ndarray) -> float:
    """Estimate a coordinate's error from third differences, which are zero along a parabola."""
    distinct = np.flatnonzero(np.diff(t, prepend=-math.inf))
    fours = distinct[np.arange(len(distinct) - 3)[:, None] + np.arange(4)]
    fours = fours[np.ptp(points[fours], axis=1).any(axis=1)]  # at rest, a tracker may repeat itself
    estimates = [1e-4 * np.ptp(points, axis=0).max()]
    if len(fours):
        times = t[fours] / t[-1]
        weights = 1 / (times[:, :, None] - times[:, None, :] + np.eye(4)).prod(axis=2)
        weights /= np.linalg.norm(weights, axis=1, keepdims=True)
        for sizes in abs(np.einsum("ij,ijk->ki", weights, points[fours])):
            estimates.append(np.quantile(sizes, 0.4) / 0.524)  # the large ones span bounces
            # Whole pixels give many zeros, and many of the least size: one pixel over √20.
            least = sizes[sizes > 1e-3 * estimates[0]].min(initial=math.inf)
            if np.mean(abs(sizes - least) < 0.01 * least) > 0.2:
                estimates.append(least * math.sqrt(20 / 12))
    return float(max(estimates))


class _Search:
    def __init__(self, t: np.ndarray, points: np.ndarray) -> None:
        self.t, self.points, self.axes = t, points, points.shape[1]
        self.noise = _noise(t, points)
        # Half as much again as Schwarz's price for a piece's coefficients and its place.
        self.price = 1.5 * (3 * self.axes + 2) * math.log(len(t) + 10) * self.noise**2

    def arcs(self, earth: float) -> list[slice]:
        """``earth`` is Earth's gravity, in the units of the search."""
        stretches = self.join(self.divide())
        falls = {i: self.fall(np.concatenate(pieces)) for i, pieces in enumerate(stretches)}
        falls = {i: fall for i, fall in falls.items() if fall.clarity > _CLEAR}
        if not falls:
            return []
        model = max(falls.values(), key=lambda fall: _likeness_to_flight(fall, earth))
        arcs: list[slice] = []
        for i, fall in falls.items():
            if abs(fall.gravity - model.gravity) < 0.2 * abs(model.gravity) + 2 * fall.error:
                before = stretches[i - 1][-1] if i > 0 else None
                after = stretches[i + 1][0] if i + 1 < len(stretches) else None
                first = self.end_of(stretches[i][0][::-1], None if before is None else before[::-1])
                first = max(first, arcs[-1].stop if arcs else 0)
                last = self.end_of(stretches[i][-1], after)
                if last + 1 - first >= _FEWEST_ROWS:
                    arcs.append(slice(first, last + 1))
        return arcs

    def tables(self, rows: np.ndarray) -> Named:
        *x, y = self.points[rows].T
        return tables(self.t[rows], x[0] if x else None, y, np.full(len(rows), self.noise))

    def divide(self) -> list[np.ndarray]:
        rows = np.arange(len(self.t))
        first = DIVIDE(self.tables(rows) | {"price": self.price}, length=len(rows))["first"]
        starts = [first[-1]]
        while starts[-1] > 0:
            starts.append(first[starts[-1] - 1])
        return np.split(rows, starts[-2::-1])

    def fit(self, rows: np.ndarray, *free: str) -> Named:
        settings = {"free_constants": as_bits(["gravity", *free]), "tilt": 0.0, "degrees": False}
        return TRY_FIT(self.tables(rows) | settings, length=len(rows))

    def edge(self, rows: np.ndarray, time: float) -> _Edge:
        span = np.ptp(self.t[rows]) or 1.0
        since = (self.t[rows] - time) / span
        design = np.column_stack([np.ones(len(rows)), since, since**2 / 2])
        inverse = np.linalg.pinv(design)
        motion, per_span = inverse @ self.points[rows], span ** -np.arange(3.0)
        squares = np.sum((self.points[rows] - design @ motion) ** 2)
        errors = self.noise * np.linalg.norm(inverse, axis=1)
        return _Edge(motion * per_span[:, None], errors * per_span, float(squares))

    def join(self, pieces: list[np.ndarray]) -> list[list[np.ndarray]]:
        """Gather the pieces into stretches of one motion.

        A short piece inside one is a slip of the mouse. It stays in the arc, but has no say in it.
        """
        stretches = [[pieces[0]]]
        for piece in pieces[1:]:
            if self.goes_on(stretches[-1], piece):
                stretches[-1].append(piece)
            elif (
                len(stretches) > 1
                and sum(map(len, stretches[-1])) < _FEWEST_ROWS <= len(piece)
                and self.goes_on(stretches[-2], piece)
            ):
                stretches.pop()
                stretches[-1].append(piece)
            else:
                stretches.append([piece])
        return stretches

    def goes_on(self, stretch: list[np.ndarray], piece: np.ndarray) -> bool:
        last = stretch[-1]
        time = (self.t[last[-1]] + self.t[piece[0]]) / 2
        before, after = self.edge(last, time), self.edge(piece, time)
        _, kick, jerk = np.linalg.norm(after.motion - before.motion, axis=1)
        _, kick_error, jerk_error = np.hypot(before.errors, after.errors)
        pull = max(np.linalg.norm(before.motion[2]), np.linalg.norm(after.motion[2]))
        # A hand or the ground changes the acceleration by all of gravity. A bounce changes the
        # velocity by more than gravity does over the next arc, or by much of the speed.
        gained = pull * min(np.ptp(self.t[last]), np.ptp(self.t[piece]))
        slight = min(0.3 * gained, 0.1 * gained + 0.25 * np.linalg.norm(before.motion[1]))
        if (
            min(len(last), len(piece)) >= _FEWEST_ROWS
            and jerk_error < 0.25 * pull
            and jerk < 0.5 * pull + jerk_error
            and kick < slight + 3 * kick_error
        ):
            return True
        # Strong drag changes the acceleration by more than that, but the force law knows how.
        rows = np.concatenate([last, piece])
        for drag in DRAGS:
            whole = self.fit(rows, drag, *["tilt"] * (self.axes - 1))
            extra = whole["rms"] ** 2 * len(rows) * self.axes - before.squares - after.squares
            if extra < self.price and whole[drag] > -_CLEAR * whole[f"{drag}_error"]:
                return True
        return False

    def fall(self, rows: np.ndarray) -> _Fall:
        if len(rows) < _FEWEST_ROWS:
            return _Fall(math.nan, math.nan)
        fits = {drag: self.fit(rows, drag) for drag in DRAGS}
        clear = [fit for drag, fit in fits.items() if fit[drag] > _CLEAR * fit[f"{drag}_error"]]
        found = min(clear, key=lambda fit: fit["rms"]) if clear else self.fit(rows)
        return _Fall(found["gravity"], found["gravity_error"])

    def end_of(self, piece: np.ndarray, beyond: np.ndarray | None) -> int:
        """Return the row at which an arc ends. Its outermost piece's rows run toward that end."""
        if beyond is None or len(piece) < _FEWEST_ROWS:
            return int(piece[-1])
        if len(beyond) < _FEWEST_ROWS:  # it fits anything, so it may have taken rows of the arc
            last = piece[-1]
            for row in beyond:
                own = self.edge(piece, self.t[row])
                miss = np.linalg.norm(self.points[row] - own.motion[0])
                if miss > 2.5 * math.hypot(self.noise, own.errors[0]) or miss > 6 * self.noise:
                    break
                last = row
            return int(last)
        for row in piece[: _FEWEST_ROWS - 2 : -1]:  # leave out rows that could belong to either
            own, other = (self.edge(rows, self.t[row]).motion[0] for rows in (piece, beyond))
            if np.linalg.norm(own - other) > 3 * self.noise:
                break
        return int(row)


def _likeness_to_flight(fall: _Fall, earth: float) -> float:
    """A hand or a ramp may give the clearer parabola, so Earth's gravity counts extra."""
    is_earthly = abs(abs(fall.gravity) - earth) < 0.25 * earth
    return fall.clarity * (3 if fall.gravity > 0 else 1) * (100 if is_earthly else 1)
