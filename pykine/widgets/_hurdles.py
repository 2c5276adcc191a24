"""The take-off window explorer's settings, and its still picture."""

from __future__ import annotations

import math
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from pykine._flights.trajectory import trajectory
from pykine._plot import style
from pykine.hurdles import min_jump_speed, window
from pykine.widgets._exhibit import Exhibit
from pykine.widgets._settings import (
    NO_AIR,
    Choice,
    Number,
    Setting,
    drag_and_wind,
    frame_loop,
    frame_loop_settings,
)

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SIZES = {"thickness": 0.2, "body_width": 0.5}  # m
_TUNNELS = (
    "At this speed and frame rate, a test of the frames alone can miss the hurdle. "
    "Raise the frame rate, or choose the swept collision test."
)
_SETTINGS: dict[str, Setting] = {
    "speed": Number("Running speed", 8.5, "m/s", (2, 11, 0.1), (0.1, 50)),
    "jump_speed": Number("Jump speed", 5, "m/s", (3, 7, 0.01), (0.1, 30)),
    "takeoff": Number("Take-off", 4.3, "m", (0.4, 14, 0.05), (0.4, 300)),
    "hurdle_height": Number("Hurdle", 1.067, "m", (0.5, 1.5, 0.001), (0.05, 10)),
    "quadratic_drag": Number("Drag", 0, "1/m", (0, 0.05, 0.001), (0, 0.5), group="Air"),
    "wind": Number("Wind", 0, "m/s", (-10, 10, 0.5), (-30, 30), group="Air", idle=NO_AIR),
    **frame_loop_settings(30, (5, 120, 1)),
    "collision": Choice(
        "Collision", "swept", ("swept", "frame"), group="A game's loop", idle={"method": ["off"]}
    ),
    "moment": Number("Moment", 0, "%", (0, 100, 0.5), (0, 100), group=None),
}


def _draw(figure: Figure, now: SimpleNamespace) -> str:
    loop, air = frame_loop(now), drag_and_wind(now)
    rules: dict[str, Any] = {"hurdle_height": now.hurdle_height, **_SIZES, **air, **loop}
    rules |= {"collision": now.collision} if loop else {}
    found = window(now.speed, now.jump_speed, **rules)
    if math.isnan(found.width):
        raise ValueError(_TUNNELS)
    ax = found.plot(figure.subplots())
    arc = trajectory(velocity=(now.speed, now.jump_speed), **air, **loop)
    outcome = "clears" if found.near <= now.takeoff <= found.far else "does not clear"
    mine = f"your take-off, {now.takeoff:.2f} m before it, {outcome} the hurdle"
    lines = ax.plot(arc.x - now.takeoff, arc.y, ".-" if loop else "-", color=style.INK, label=mine)
    ax.set_title("")
    ax.autoscale(axis="x")
    figure.legend(handles=lines, loc="outside lower center", frameon=False)
    source = f" ({now.method}, {now.fps} frames/s)" if loop else ""
    if found.width > 0:
        frames = "" if found.frames is None else f", at least {found.frames} frames"
        return f"A take-off window of {found.width:.2f} m: {found.duration:.2f} s{frames}{source}"
    least = min_jump_speed(now.speed, **rules)
    cure = "" if math.isnan(least) else f": jump at {least:.2f} m/s or more"
    return f"No take-off clears the hurdle{cure}{source}"


EXHIBIT = Exhibit(
    "hurdles",
    "One hurdle",
    "Where can a runner take off, and still clear the hurdle? See the window open as jumps grow.",
    _SETTINGS,
    {"sizes": _SIZES, "tunnels": _TUNNELS},
    _draw,
)
