"""From a file to a Track."""

from __future__ import annotations

import numbers
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from pykine._boundary.messages import brief
from pykine._boundary.options import flag, whole_number
from pykine._boundary.parameter import Parameter
from pykine.lab import _cells
from pykine.lab._columns import Columns, Pick, Picks, Reading, choose
from pykine.lab._line_up import line_up
from pykine.lab._names import quoted
from pykine.lab._runs import PART, choose_run, find_runs, in_order
from pykine.lab._source import name_of, tables_in
from pykine.lab._tables import Table
from pykine.lab._to_si import lengths, times
from pykine.lab._track import Track

if TYPE_CHECKING:
    import os
    from typing import IO

    import pandas as pd

_FPS, _SCALE = Parameter("fps", "1/s", "positive"), Parameter("scale", "m", "positive")


def read(
    source: str | os.PathLike[str] | IO[Any] | pd.DataFrame,
    *,
    t: str | int | None = None,
    x: str | int | Literal[False] | None = None,
    y: str | int | None = None,
    track: str | int | None = None,
    fps: float | None = None,
    scale: float | None = None,
    y_down: bool = False,
) -> Track:
    """Read a ball's track, as a video tool or a spreadsheet saved it, or as someone typed it.

    Where two readings are possible it chooses neither: the ValueError names the line, the cause
    and the keyword to pass. The Track's ``notes`` say how it was read, and what was left out.

    Parameters
    ----------
    source : path, open file or DataFrame
        Delimited text, Tracker's .trk or .trz, or .xlsx, which needs openpyxl.
    t, x, y : str or int, optional
        Pick a column by its name, or by its position from 0. Otherwise columns are found by their
        usual names, and with no header three columns are t, x and y. ``t="row"`` counts the rows
        as frames, and ``x=False`` reads a drop.
    track : str, optional
        One of several tracks, by whole words of its name or header, such as "mass B".
    fps : float, optional
        Frames a second. It divides a column of frame numbers, which is then used for the time.
    scale : float, optional
        Metres per unit of the file. It overrides the header's unit.
    y_down : bool
        Negate y, for a file in which it grows downward, as a video's pixels do.

    Returns
    -------
    Track

    Examples
    --------
    >>> import io
    >>> typed = io.StringIO("Time (ms);Height (cm)\\n0;100\\n100;95,1\\n200;80,4")
    >>> track = pk.lab.read(typed)
    >>> track.t, track.y
    (array([0. , 0.1, 0.2]), array([1.   , 0.951, 0.804]))
    """
    fps = None if fps is None else _FPS.scalar(fps)
    scale = None if scale is None else _SCALE.scalar(scale)
    y_down = flag("y_down", y_down)
    picks = Picks(
        _pick("t", t), False if x is False else _pick("x", x), _pick("y", y), fps is not None
    )
    track = None if track is None else str(_pick("track", track))
    name = name_of(source)
    try:
        tables = tables_in(source, [pick for pick in picks if isinstance(pick, str)])
        found = _assemble(tables, _readings(tables, picks), track, fps, scale, y_down)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error.__cause__
    count = f"{name} gave {len(found.t):,} row{'s' * (len(found.t) > 1)}."
    return found._keep(notes=(count, *found.notes))


def _pick(name: str, value: object) -> Pick:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be a name, or a position from 0, not {brief(value)}.")
    return whole_number(name, value)


def _readings(tables: list[Table], picks: Picks) -> list[Reading]:
    """List the tracks in the tables that have the usual names, and in the largest table."""
    if not tables:
        raise ValueError("it has no rows of numbers. Check that the export worked.")
    largest = max(tables, key=lambda table: (len(table.rows), table.is_known))
    readings, errors = [], []
    for table in tables:
        is_like_largest = table.names == largest.names and len(table.rows) > 2
        if table is largest or is_like_largest or (table.is_known and len(table.rows) > 1):
            try:
                line_up(table, by_position=type(picks.y) is int)
                readings += Columns(table, picks).readings()
            except ValueError as error:
                if table is largest and table.is_known:
                    raise
                errors.append((table is not largest, error))
    if not readings:
        raise min(errors, key=lambda each: each[0])[1]
    return readings


def _assemble(
    tables: list[Table],
    readings: list[Reading],
    track: str | None,
    fps: float | None,
    scale: float | None,
    y_down: bool,
) -> Track:
    labels = [reading.label for reading in readings]
    texts = [f"{reading.label} {reading.y.text}" for reading in readings]
    if len(set(labels)) < len(set(texts)):
        labels = [text.strip() for text in texts]
    is_one = len(readings) == 1
    name = track if track in labels else track and PART.sub("", track)
    columns, y = readings[0 if is_one else choose(labels, texts, name)]
    table, time, x = columns.table, columns.time_for(y), columns.x_for(y)
    used = [column for column in (time, x, y) if column]
    if len(set(used)) < len(used):
        raise columns.error("one column is picked twice", "Give t, x and y a column each.")
    _cells.refuse_unclear_marks([columns.cells(column) for column in used])

    t, t_note = times(columns, time, fps)
    xs, x_note, x_unit = (
        lengths(columns, x, "x", scale) if x else (None, "It has no x: a drop.", ("", 1.0))
    )
    ys, y_note, y_unit = lengths(columns, y, "y", scale)
    if x and x_unit[0] != y_unit[0] and {x_unit, y_unit} != {("m", 1), ("", 1)}:
        cure = "Give both a unit of length in the header, or pass scale=, in metres per unit."
        raise columns.error("x and y are not clearly in one unit", cure)
    is_whole = ~np.isnan(t + ys + (0 if xs is None else xs))
    if not is_whole.any():
        raise columns.error(
            "no row has all of its numbers", "Pick other columns with t=, x= and y=."
        )
    notes = [*table.grid.notes, t_note, x_note, y_note + " It is negated." * y_down]

    runs, why = find_runs(columns, used, t, np.flatnonzero(is_whole))
    if len(runs) > 1:
        runs = [runs[choose_run(runs, track, "" if is_one else name or "", why)]]
    elif is_one:
        choose(labels, texts, track)  # only to refuse a name that it does not have
    if track is not None:
        notes.append(f"Kept only the track {quoted(track)}.")
    rows = in_order(columns, t, runs[0].rows)
    if (np.diff(rows) < 0).any():
        notes.append(f"Its {table.grid.place}s were put in order of time.")
    notes += _left_out(table, tables, is_whole)
    ys = 0.0 - ys if y_down else ys
    found = Track(t[rows], None if xs is None else xs[rows], ys[rows])
    known = ("rad", "s", "m") if y_unit[0] == "m" else ("rad", "s")
    return found._keep(notes=tuple(notes), _known=known, _in_pixels=y_unit[0] == "px")


def _left_out(table: Table, tables: list[Table], is_whole: np.ndarray) -> list[str]:
    others = [
        line
        for each in tables
        if each is not table and each.grid is table.grid
        for line in each.lines
    ]
    reasons = {
        "for a missing number": [table.lines[i] for i in np.flatnonzero(~is_whole)],
        "as text": table.remarks,
        "as another table": others,
    }
    return [f"Left out, {why}: {table.spans(lines)}." for why, lines in reasons.items() if lines]
