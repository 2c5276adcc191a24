"""What a fit found: its numbers, its report and its plot."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from pykine._boundary import carried
from pykine._boundary.containers import has_plain_shape, is_lazy, plain_together
from pykine._boundary.kernel import Named
from pykine._flights.state import State
from pykine._result import Result, html_table
from pykine.lab import _engine
from pykine.lab._engine import CONSTANTS, STATE
from pykine.lab._report import SI_UNITS, aligned, html_list, measured, unit_names
from pykine.lab._track import TIME, Track

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from pykine._types import Values

_MOST_PRINTED = 12  # fits of a batch
_CURVE_POINTS = 200


@dataclass(frozen=True, repr=False, eq=False)
class Fit(Result):
    """What `fit` returns. It prints as a lab report. For a batch, each field is an array.

    Attributes
    ----------
    gravity, quadratic_drag, linear_drag, lift, tilt, wind, scale_height
        The constants: as fitted if they were free, and otherwise as given.
    t0
        The time of the first row, in s.
    x0, y0, vx0, vy0, speed, angle
        The state at that time, in the picture's axes. In a drop, x0 and vx0 are 0.
    rms
        The root of the mean squared residual, over all coordinates, in m.
    stderr : dict
        The standard error of each name that was fitted, and of ``speed`` and ``angle``.

    Examples
    --------
    >>> track = pk.lab.Track([0, 0.1, 0.2, 0.3, 0.4], None, [1.0, 0.952, 0.803, 0.559, 0.215])
    >>> print(pk.lab.fit(track))
    Fit of 5 rows, from t = 0 s
      gravity  9.81 ± 0.05 m/s²
      y0       1.0003 ± 0.0009 m
      vy0      0.000 ± 0.011 m/s
      speed    0.000 ± 0.011 m/s
      rms      0.0006 m
    """

    gravity: Values
    quadratic_drag: Values
    linear_drag: Values
    lift: Values
    tilt: Values
    wind: Values
    scale_height: Values | None
    t0: Values
    x0: Values
    y0: Values
    vx0: Values
    vy0: Values
    speed: Values
    angle: Values
    rms: Values
    stderr: dict[str, Values] = field(repr=False, compare=False)

    _si_units = SI_UNITS
    _track: ClassVar[Track]
    _request: ClassVar[Named]  # the tables and options that the engine was given
    _found: ClassVar[Named]  # and all that it gave back

    @property
    def _free(self) -> list[str]:
        return [name for name in CONSTANTS if name in self.stderr]

    @property
    def _unit_names(self) -> dict[str, str]:
        return unit_names(self._request["degrees"], self._track._in_pixels)

    def _flat(self) -> tuple[tuple[int, ...], Named]:
        """Return the batch's shape, and the engine's outputs with one row for each fit."""
        found = dict(zip(self._found, plain_together(*self._found.values()), strict=True))
        shape = found["rms"].shape
        return shape, {
            n: a.reshape(found["rms"].size, *a.shape[len(shape) :]) for n, a in found.items()
        }

    @property
    def residuals(self) -> np.ndarray:
        """The data less the model, in m, and NaN in missing rows.

        The last axis is the rows. The one before it is x and y, except for a drop, which has y
        alone. So for one throw, ``dx, dy = fit.residuals``.
        """
        x, y = plain_together(self._found["x_residual"], self._found["y_residual"])
        return y.copy() if self._track.x is None else np.stack([x, y], axis=-2)

    @cached_property
    def notes(self) -> Any:
        """A tuple of plain sentences on what looks wrong. For a batch, an array of such tuples."""
        from pykine.lab._notes import write_notes

        shape, found = self._flat()
        notes = np.empty(found["rms"].size, object)
        notes.fill(())
        if found["y_residual"].size:
            request = self._request | {
                "track": np.broadcast_to(self._request["track"], shape).ravel()
            }
            for i, each in enumerate(write_notes(request, found, self._free, self._unit_names)):
                notes[i] = each
        return notes.reshape(shape)[()]

    def state_at(self, t: ArrayLike) -> State:
        """Find the model's state, in the picture's axes, at a time on the track's own clock.

        ``t`` may be outside the track, and broadcasts with a batch of fits.
        """
        before = carried.log.counts
        t, fits = TIME(t), self._found["rms"]
        if has_plain_shape(t) and has_plain_shape(fits):
            try:
                np.broadcast_shapes(np.shape(t), np.shape(fits))
            except ValueError:
                raise ValueError(
                    f"t of shape {np.shape(t)} does not broadcast with fits of shape "
                    f"{np.shape(fits)}. Add an axis, as in t[:, None], to get every combination."
                ) from None
        state = State(**_engine.STATE_AT(self._throw(self._found) | {"t": t}))
        return state._keep(_known=max(self._known, carried.since(before), key=len))

    def _throw(self, found: Named) -> Named:
        start = {name[:-1]: found[name] for name in STATE}
        return found | start | {"degrees": self._request["degrees"]}

    def plot(self, ax: Axes | None = None, *, unit: str | None = "m") -> Axes:
        """Draw the data and the model, with the residuals below them. Returns the upper Axes.

        An ``ax`` gives up its lower part to the residuals. ``unit`` is that of the lengths. For a
        batch, this draws each fit's first free constant with its error.
        """
        from pykine.lab._plot_fits import plot_estimates, plot_fit

        scale, (shape, found) = self._track._plot_scale(unit), self._flat()
        if "m" in self._known:
            scale = self._scale(unit)
        names = {name: scale.name(si_unit) or "" for name, si_unit in SI_UNITS.items()}
        names |= {name: self._unit_names[name] for name in ("tilt", "angle")}
        estimates = {
            name: tuple(
                found[key] * scale.factor(SI_UNITS[name]) for key in (name, f"{name}_error")
            )
            for name in self._free or ["speed"]
        }
        if shape:
            name, (values, errors) = next(iter(estimates.items()))
            return plot_estimates(name, names[name], values, errors, ax)
        one = {name: array[0].item() for name, array in found.items() if array.ndim == 1}
        seen = self._track.t[self._track._present]
        times = np.linspace(seen[0], seen[-1], _CURVE_POINTS) if len(seen) else seen
        model = State(**_engine.STATE_AT(self._throw(one) | {"t": times}))
        title = [f"{n} = {measured(v[0], e[0], names[n])}" for n, (v, e) in estimates.items()]
        return plot_fit(self._track, model, self.residuals, title, ax, scale)

    def _columns(self) -> dict[str, Any]:
        return self._shown() | {f"{name}_stderr": error for name, error in self.stderr.items()}

    def _report(self) -> tuple[str, list[str], list[list[str]], Sequence[str]]:
        """Return the caption, the header and the rows of its table, and the sentences below."""
        units, (shape, found) = self._unit_names, self._flat()
        if shape:
            names, size = [*self._free, "speed"], found["rms"].size
            rows = [
                [", ".join(map(str, np.unravel_index(i, shape)))]
                + [measured(found[name][i], found[f"{name}_error"][i]) for name in names]
                + [f"{found['rms'][i]:.2g}"]
                for i in range(min(size, _MOST_PRINTED))
            ]
            header = ["", *(f"{name} ({units[name]})" for name in (*names, "rms"))]
            more = [f"And {size - len(rows):,} more: see to_pandas()."] * (size > len(rows))
            return f"Fit, shape {shape}", header, rows, [*more, "Each has its own notes."]
        rows = [
            [name, measured(found[name][0], found[f"{name}_error"][0], units[name])]
            for name in self.stderr
        ]
        rows += [
            [name, f"{measured(found[name][0], None, units[name])}, as given"]
            for name in (*CONSTANTS, "wind", "scale_height")
            if name not in self.stderr and abs(found[name][0]) > 0
        ]
        rows.append(["rms", f"{found['rms'][0]:.2g} {units['rms']}"])
        used = np.isfinite(found["y_residual"]).sum() or self._track._present.sum()  # if it failed
        caption = f"Fit of {used:,} rows, from t = {found['t0'][0]:.6g} s"
        return caption, [], rows, self.notes

    def __repr__(self) -> str:
        if is_lazy(self.rms):
            return super().__repr__()
        caption, header, rows, notes = self._report()
        wrapped = [textwrap.fill(n, 88, initial_indent="- ", subsequent_indent="  ") for n in notes]
        return "\n".join([caption, *aligned([header, *rows] if header else rows), *wrapped])

    def _repr_html_(self) -> str:
        if is_lazy(self.rms):
            return super()._repr_html_()
        caption, header, rows, notes = self._report()
        return html_table(caption, header, rows) + html_list(notes)
