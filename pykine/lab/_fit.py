"""Fitting the force law to tracks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from pykine._boundary import carried
from pykine._boundary.containers import plain
from pykine._boundary.messages import brief
from pykine._boundary.options import choose, flag
from pykine._boundary.parameter import SMALLEST, Parameter, Tilt
from pykine._boundary.physical import AIR, air_arguments
from pykine.lab import _engine
from pykine.lab._engine import CONSTANTS, STATE
from pykine.lab._report import SI_UNITS
from pykine.lab._results import Fit
from pykine.lab._track import Track, stacked

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


_SIGMA = Parameter("sigma", "m", "positive")
_TILT = {False: Tilt("tilt", "rad"), True: Tilt("tilt", "deg")}
_FORCES = ("quadratic_drag", "linear_drag", "lift")


def fit(
    track: Track | Sequence[Track],
    *,
    free: str | Iterable[str] = "gravity",
    sigma: ArrayLike | None = None,
    gravity: ArrayLike = 9.81,
    quadratic_drag: ArrayLike = 0,
    linear_drag: ArrayLike = 0,
    wind: ArrayLike = 0,
    lift: ArrayLike = 0,
    scale_height: ArrayLike | None = None,
    tilt: ArrayLike = 0,
    degrees: bool = False,
) -> Fit:
    """Fit a flight to a track by least squares. It needs no starting guess, and ignores the ground.

    Parameters
    ----------
    track : Track or list of Track
        A batch, or a list, is fitted all at once.
    free : str or list of str
        Any of "gravity", "quadratic_drag", "linear_drag", "lift" and "tilt". The state at the first
        row is always free. A free constant's keyword is not used, and it may come out negative.
    sigma : array_like, optional
        The error of each coordinate, in m, for all rows or for each. Without it, the errors come
        from the scatter of the residuals.
    gravity, quadratic_drag, linear_drag, wind, lift, scale_height : array_like
        As in `pykine.flight`. These and the tilt broadcast with a batch of tracks.
    tilt : array_like
        The camera's roll: in the picture, gravity is ``g*(sin(tilt), -cos(tilt))``.
    degrees : bool
        Whether ``tilt``, and the angles of the result, are in degrees.

    Returns
    -------
    Fit

    Examples
    --------
    >>> t = np.arange(30) / 30
    >>> true = pk.state_at(8, 1, t=t, quadratic_drag=0.13)
    >>> found = pk.lab.fit(pk.lab.Track(t, true.x, true.y), free=["gravity", "quadratic_drag"])
    >>> round(found.gravity, 6), round(found.quadratic_drag, 6)
    (9.81, 0.13)
    """
    before, given = carried.log.counts, locals()
    track, degrees = _one_batch(track), flag("degrees", degrees)
    free = _free_constants(free, track)
    _refuse_tiny(track)
    # A free drag is there for the wind to act through, whatever its keyword says.
    air = air_arguments(given | {name: 1.0 for name in _FORCES if name in free})
    air |= {name: AIR[name](given[name]) for name in _FORCES if name in free}
    request = _engine.tables(track.t, track.x, track.y, _sigma_by_row(sigma, track))
    request |= {"free_constants": _engine.as_bits(free), "degrees": degrees}

    kernel, rows = _engine.FIT_MANY if track.t.ndim > 1 else _engine.FIT_ONE, request["rows"]
    arguments = request | air | {"tilt": _TILT[degrees](tilt)}
    found = kernel(arguments, length=rows, cost=_engine.SECONDS_PER_ROW * (rows + 10))
    state = ("y0", "vy0", "speed") if track.x is None else (*STATE, "speed", "angle")
    fields = {name: found[name] for name in SI_UNITS}
    fields["scale_height"] = None if scale_height is None else found["scale_height"]
    carried.note("m/s" if "m" in track._known else "s" if "s" in track._known else None)
    result = Fit(**fields, stderr={name: found[f"{name}_error"] for name in (*free, *state)})
    units = {name: unit for name, unit in SI_UNITS.items() if fields[name] is not None}
    result._keep(_track=track, _request=request, _found=found, _si_units=units)
    return result._with_units(before, degrees)


def _one_batch(track: object) -> Track:
    if isinstance(track, list | tuple) and all(isinstance(each, Track) for each in track):
        return stacked(track)
    if not isinstance(track, Track):
        raise TypeError(
            f"track must be a Track, or a list of them, not {brief(track)}. Make one with "
            "pykine.lab.read(file) or pykine.lab.Track(t, x, y)."
        )
    if track.t.ndim == 1 and not track._present.any():
        raise ValueError(
            "The track has no row with all of its numbers, so there is nothing to fit."
        )
    return track


def _refuse_tiny(track: Track) -> None:
    """Squares of such numbers underflow, which would pass for a perfect fit."""
    positions = [track.y] if track.x is None else [track.x, track.y]
    for what, arrays in {"times": [track.t], "positions": positions}.items():
        size = np.max([np.fmax.reduce(abs(each), axis=-1, initial=0) for each in arrays], axis=0)
        if ((size > 0) & (size < SMALLEST)).any():
            raise ValueError(
                f"All the {what} of a track are under {SMALLEST:g} in size. Use smaller units."
            )


def _free_constants(free: Any, track: Track) -> list[str]:
    if isinstance(free, str):
        free = free.replace(",", " ").split()
    elif not isinstance(free, Iterable):
        raise TypeError(
            f"free must be a name or a list of names, not {brief(free)}. () frees none."
        )
    chosen = {CONSTANTS[int(choose("free", name, CONSTANTS))] for name in free}
    if track.x is None and (sideways := sorted(chosen & {"lift", "tilt"})):
        raise ValueError(
            f"{sideways[0]} cannot be fitted to a drop, as it shows only in x. Leave it out of "
            "free, or give the track its x."
        )
    return [name for name in CONSTANTS if name in chosen]


def _sigma_by_row(sigma: ArrayLike | None, track: Track) -> np.ndarray | None:
    if sigma is None:
        return None
    values = plain(_SIGMA(sigma))
    try:
        return np.array(np.broadcast_to(values, track.t.shape), float, order="C")
    except ValueError:
        raise ValueError(
            f"sigma must be one number, or broadcast to the track's shape {track.t.shape}, whose "
            f"last axis is the rows. Its shape is {values.shape}."
        ) from None
