"""Fit a flight to a ball's track, print the report, and save a figure.

FILE is what Tracker, Vernier, PASCO, Kinovea, Aviméca, ImageJ or a spreadsheet saved.
If the ball is held, bounces or comes to rest, each stretch of free flight is fitted by itself.
"""

from __future__ import annotations

import argparse
import contextlib
import math
import re
import sys
import warnings
from pathlib import Path
from typing import Any

from pykine import lab
from pykine._boundary.messages import is_closed_pipe
from pykine.lab._arcs import MOST_ROWS
from pykine.lab._engine import CONSTANTS
from pykine.lab._report import unit_names
from pykine.lab._source import name_of

_MOST_DRAWN = 4  # arcs
_SWITCHES = {"y_down=True": "--y-down", "x=False": "--drop"}
_KEYWORD = re.compile(
    r""" "[^"\n]*" | y_down=True | x=False
        | (?P<arcs> Fit \s+ (each \s+ of \s+)? track\.arcs\(\) (\[0\])? )
        | \b (?P<name> t|x|y|track|fps|scale ) =
          (?P<value> "[^"\n]*" | \w+ )? (?P<comma> (?<=\d) ,\s (?= [txy]=\d ) )?""",
    re.VERBOSE,
)


def _column(text: str) -> str | int:
    return int(text) if text.isdecimal() else text


def _number(text: str) -> float:
    with contextlib.suppress(ValueError):
        if not math.isnan(number := float(text)):
            return number
    raise argparse.ArgumentTypeError(f"{text!r} is not a number")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--figure", type=Path, help="where to save it (FILE's name with -fit.png)")
    group = parser.add_argument_group("reading the file")
    reading, either = group.add_argument, group.add_mutually_exclusive_group().add_argument
    reading("--t", type=_column, help='the column of times, by name or position from 0, or "row"')
    either("--x", type=_column, help="the column of x")
    reading("--y", type=_column, help="the column of y")
    either("--drop", action="store_true", help="use no x")
    reading("--track", help="one of several tracks, by name")
    reading("--fps", type=float, help="frames a second, for a column of frame numbers")
    reading("--scale", type=float, help="metres per unit of the file")
    reading("--y-down", action="store_true", help="y grows downward in the file")
    fitting = parser.add_argument_group("fitting").add_argument
    fitting(
        "--free",
        action="append",
        metavar="NAMES",
        help=f"what to find, with commas between: {', '.join(CONSTANTS)} (gravity)",
    )
    fitting("--between", nargs=2, type=float, metavar=("START", "END"), help="fit these times only")
    fitting("--whole", action="store_true", help="fit every row as one flight")
    fitting("--sigma", type=_number, help="the error of a coordinate, in m (from the scatter)")
    for name in CONSTANTS:
        unit = "degrees" if name == "tilt" else unit_names(False, False)[name]
        fitting(f"--{name.replace('_', '-')}", type=_number, help=f"hold it at this, in {unit}")


def run(options: argparse.Namespace) -> None:
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            fits = _report(options)
    except OSError as error:
        if is_closed_pipe(error):
            raise
        sys.exit(f"Could not read {options.file}: {error.strerror or error}.")
    except ValueError as error:
        sys.exit(_for_the_shell(str(error), name_of(options.file)))
    for warning in caught:
        print(_for_the_shell(f"Warning: {warning.message}"), file=sys.stderr)
    _save_figure(fits, options.figure or Path(f"{options.file.stem}-fit.png"))


def _save_figure(fits: list[lab.Fit], path: Path) -> None:
    from pykine.lab._plot_fits import axes_for_a_file

    path = path if path.suffix else Path(f"{path}.png")
    figure, axes = axes_for_a_file(min(len(fits), _MOST_DRAWN))
    for found, ax in zip(fits, axes, strict=False):
        found.plot(ax)
    try:
        figure.savefig(path, dpi=100)
    except (OSError, ValueError, RuntimeError) as error:  # the last, if a format lacks its program
        sys.exit(f"Could not save the figure: {error}. Choose another file with --figure.")
    part = f", with the first {_MOST_DRAWN} arcs" if len(fits) > _MOST_DRAWN else ""
    print(f"\nSaved {path.resolve()}{part}")


def _report(options: argparse.Namespace) -> list[lab.Fit]:
    given = vars(options)
    picks: dict[str, Any] = {
        n: given[n] for n in ("t", "x", "y", "track", "fps", "scale", "y_down")
    }
    track = lab.read(options.file, **picks | ({"x": False} if options.drop else {}))
    if options.between:
        track = track.between(*options.between)
    print(_for_the_shell("\n".join(track.notes), name_of(options.file)))

    held = {name: given[name] for name in CONSTANTS if given[name] is not None}
    free = ",".join(options.free or ["" if "gravity" in held else "gravity"])
    if both := [name for name in held if name in re.split(r"[,\s]+", free.replace("-", "_"))]:
        raise ValueError(f"{both[0]} cannot be both free and held. Leave one of the two out.")
    is_chosen = options.whole or options.between or len(track.t) > MOST_ROWS
    parts = [] if is_chosen else track.arcs()
    if parts and len(parts[0].t) < len(track.t):
        count = "one arc" if len(parts) == 1 else f"{len(parts)} arcs"
        print(f"It holds {count} of free flight. To fit all its rows as one, pass --whole.")
    fits = []
    for part in parts or [track]:
        fits.append(
            lab.fit(part, free=free.replace("-", "_"), sigma=options.sigma, degrees=True, **held)
        )
        print(f"\n{_for_the_shell(repr(fits[-1]))}")
    return fits


def _for_the_shell(text: str, file_name: str = "") -> str:
    """Turn the keywords that a message names into this command's options.

    The file's name at its start, and all that stands in quotes, is the user's own text.
    """
    start = file_name if text.startswith(file_name) else ""
    return start + _KEYWORD.sub(_as_option, text.removeprefix(start))


def _as_option(found: re.Match[str]) -> str:
    if found["name"]:
        return f"--{found['name']} {found['value'] or ''}".rstrip() + " " * bool(found["comma"])
    return "Choose one with --between" if found["arcs"] else _SWITCHES.get(found[0], found[0])
