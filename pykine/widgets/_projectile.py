"""The projectile explorer's settings, and its still picture."""

from __future__ import annotations

import math
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import pykine as pk
from pykine._plot import style
from pykine.widgets._exhibit import Exhibit
from pykine.widgets._settings import (
    NO_AIR,
    Choice,
    Number,
    Setting,
    Switch,
    drag_and_wind,
    frame_loop,
    frame_loop_settings,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_TARGET_RADIUS = 0.5  # m
_MOST_FRAMES = 200_000
_DRAGS = {"no air": 0.0} | {name: ball.quadratic_drag for name, ball in pk.BALLS.items()}
_PACES = {"real time": 1, "slow": 0.25, "very slow": 0.05, "fast": 10}

_NO_TARGET = {"show_target": [False]}
_NO_BALL = {"ball": ["no air", "custom"]}
_SETTINGS: dict[str, Setting] = {
    "speed": Number("Speed", 20, "m/s", (1, 60, 0.1), (0, 3000)),
    "angle": Number("Angle", 45, "°", (-90, 90, 0.5), (-90, 90)),
    "height": Number("Height", 0, "m", (0, 50, 0.1), (0, 20_000)),
    "ball": Choice("Ball", "no air", (*_DRAGS, "custom"), ("quadratic_drag", _DRAGS)),
    "show_velocity": Switch("Velocity", True),
    "show_components": Switch("Components", False),
    "show_forces": Switch("Forces", False),
    "show_graphs": Switch("Graphs", False),
    "quadratic_drag": Number("Drag", 0, "1/m", (0, 0.05, 0.0001), (0, 2), group="Air"),
    "wind": Number("Wind", 0, "m/s", (-20, 20, 0.5), (-100, 100), group="Air", idle=NO_AIR),
    "spin": Number(
        "Backspin", 0, "rpm", (-4000, 4000, 50), (-20_000, 20_000), group="Air", idle=_NO_BALL
    ),
    "gravity": Number("Gravity", 9.81, "m/s²", (0.5, 25, 0.01), (0.01, 1000), group="Place"),
    "ground_angle": Number("Slope", 0, "°", (-40, 40, 0.5), (-80, 80), group="Place"),
    "target_x": Number(
        "Target at", 35, "m", (1, 150, 0.1), (0.1, 1e6), group="Place", idle=_NO_TARGET
    ),
    "target_y": Number(
        "Target height", 0, "m", (0, 50, 0.1), (0, 1e6), group="Place", idle=_NO_TARGET
    ),
    **frame_loop_settings(10, (2, 120, 1)),
    "show_acceleration": Switch("Acceleration", True, group="Show"),
    "show_target": Switch("Target", True, group="Show"),
    "show_path": Switch("The path, before firing", True, group="Show"),
    "pace": Choice("Pace", "real time", tuple(_PACES), group=None),
    "moment": Number("Moment", 30, "%", (0, 100, 0.5), (0, 100), group=None),
}


def _shot(now: SimpleNamespace) -> dict[str, Any]:
    """Return the keywords of `pykine.flight`."""
    spin = now.spin * math.tau / 60
    lift = pk.BALLS[now.ball].lift(spin, now.speed) if spin and now.ball in pk.BALLS else 0
    same = {name: getattr(now, name) for name in ("speed", "angle", "height", "gravity")}
    air = drag_and_wind(now)
    return same | air | {"lift": lift, "ground_angle": now.ground_angle, "degrees": True}


def _draw(figure: Figure, now: SimpleNamespace) -> str:
    ax, shot = figure.subplots(), _shot(now)
    flight, path = pk.flight(**shot), pk.trajectory(**shot, samples=201)
    if math.isnan(flight.time):
        raise ValueError("This shot never comes down to the ground.")
    for kept in now.kept:
        other = pk.trajectory(**_shot(SimpleNamespace(**vars(now) | kept)))
        name = f"{kept['speed']:g} m/s, {kept['angle']:g}°"
        ax.plot(other.x, other.y, "--", color=style.GREY, label=name)
    impact = f"true path: lands at {flight.impact_speed:.1f} m/s and {flight.impact_angle:z.0f}°"
    impact = impact.replace("-", "−")
    ax.plot(path.x, path.y, color=style.INK, linewidth=style.LINE_WIDTH, label=impact)
    if loop := frame_loop(now):
        frames = pk.trajectory(**shot, **loop, max_steps=_MOST_FRAMES)
        error = math.copysign(1, flight.range) * (frames.x[-1] - flight.range)
        verdict = "has no landing" if math.isnan(error) else f"lands {_long_or_short(error, 3)}"
        shown, color = style.spread(len(frames.x), 400), style.METHOD_COLORS[now.method]
        ax.plot(frames.x[shown], frames.y[shown], ".-", c=color, label=f"{now.method}: {verdict}")
    slope = math.tan(math.radians(now.ground_angle))
    if now.show_target:
        x, y = now.target_x, slope * now.target_x + now.target_y
        verdict = _verdict(shot, flight, x, y, raised=now.target_y > 0)
        ax.plot(x, y, "X", color=style.RED, markersize=11, label=f"target: {verdict}")
    _draw_ball(ax, now, shot, now.moment / 100 * flight.time)
    ax.axline((0, 0), slope=slope, color=style.GREY)
    ax.set_aspect("equal", adjustable="datalim")
    style.label(ax, "x (m)", "y (m)")
    figure.legend(loc="outside lower center", ncols=2, frameon=False)
    return f"Range {flight.range:z.1f} m, apex {flight.apex:.1f} m, {flight.time:.2f} s in the air"


def _long_or_short(error: float, decimals: int) -> str:
    return f"{abs(error):.{decimals}f} m {'long' if error > 0 else 'short'}"


def _verdict(shot: dict[str, Any], flight: pk.Flight, x: float, y: float, *, raised: bool) -> str:
    """Say how the shot misses the target, as js/projectile/target.js does."""
    if not raised:
        return (
            "hit"
            if abs(flight.range - x) <= _TARGET_RADIUS
            else _long_or_short(flight.range - x, 1)
        )
    free = {name: value for name, value in shot.items() if name != "ground_angle"}
    level = [pk.state_at(**free, y=y, rising=rising) for rising in (True, False)]
    over = pk.state_at(**free, x=x)
    passes = [each for each in (over, *level) if each.t <= flight.time]
    if any(math.hypot(each.x - x, each.y - y) <= _TARGET_RADIUS for each in passes):
        return "hit"
    if over.t <= flight.time:
        return f"{abs(over.y - y):.1f} m too {'high' if over.y > y else 'low'}"
    return _long_or_short(flight.range - x, 1)


def _draw_ball(ax: Axes, now: SimpleNamespace, shot: dict[str, Any], time: float) -> None:
    """Draw the ball at a time, with each arrow as long as the way gone in half a second."""
    ball = pk.state_at(**{name: shot[name] for name in shot if name != "ground_angle"}, t=time)
    air = {name: shot[name] for name in ("gravity", "quadratic_drag", "wind", "lift")}
    dt = 2**-20  # over one Euler step, the velocity changes by exactly the acceleration times dt
    *_, vx, vy = pk.step(ball.x, ball.y, ball.vx, ball.vy, dt, method="explicit_euler", **air)
    arrows = {
        "velocity": ("m/s", style.SKY, ball.vx, ball.vy),
        "acceleration": ("m/s²", style.ORANGE, (vx - ball.vx) / dt, (vy - ball.vy) / dt),
    }
    for name, (unit, color, right, up) in arrows.items():
        if getattr(now, f"show_{name}"):
            sizes = f"({right:z.2f}, {up:z.2f}), {math.hypot(right, up):.2f}".replace("-", "−")
            tip = ball.x + right / 2, ball.y + up / 2
            look: dict[str, Any] = {"color": color, "linewidth": 2.5}
            ax.plot([], [], label=f"{name} at {time:.2f} s: {sizes} {unit}", **look)
            ax.annotate("", tip, (ball.x, ball.y), arrowprops={"arrowstyle": "-|>", **look})
            ax.update_datalim([tip])
    ax.plot(ball.x, ball.y, "o", color=style.INK, markersize=8)


EXHIBIT = Exhibit(
    "projectile",
    "Projectile motion",
    "Aim a cannon and fire. See the velocity, the forces and the graphs, with air, spin and wind.",
    _SETTINGS,
    {
        "balls": {name: ball._asdict() for name, ball in pk.BALLS.items()},
        "paces": _PACES,
        "targetRadius": _TARGET_RADIUS,
        "mostFrames": _MOST_FRAMES,
    },
    _draw,
)
