"""The projectile explorer."""

from __future__ import annotations

import math
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

import numpy as np

import pykine as pk
from pykine._plot import style
from pykine.widgets import _controls as make
from pykine.widgets._explorer import Explorer, air, frame_loop
from pykine.widgets._picture import INK, Axis, Box, Key, Panel, number, picture

_BOX = Box(70, 84, 870, 304)
_MOST_KEPT = 5
_TARGET_RADIUS = 0.5  # m
_LONGEST_ARROW = 80  # pixels
_DRAGS = {"no air": 0.0} | {name: ball.quadratic_drag for name, ball in pk.BALLS.items()}
_DRAG_DECIMALS = 4  # the browser rounds a slider to its step, and sends that back
_SPANS = [size * 10**power for power in range(1, 6) for size in (1, 1.5, 2, 3, 4, 6, 8)]  # m


class ProjectileExplorer(Explorer):
    _name = "projectile"

    def __init__(self, start: Mapping[str, object]) -> None:
        self._kept: list[tuple[str, pk.Trajectory]] = []
        self._span = 0.0
        sliders = {
            "speed": make.slider("speed (m/s)", 20, 1, 60, 0.1),
            "angle": make.slider("angle (°)", 45, -90, 90, 0.1),
            "height": make.slider("height (m)", 0, 0, 50, 0.1),
            "ball": make.menu("ball", "no air", [*_DRAGS, "custom"]),
            "quadratic_drag": make.slider("drag (1/m)", 0, 0, 0.05, 10**-_DRAG_DECIMALS),
            "wind": make.slider("wind (m/s)", 0, -20, 20, 0.5),
            "gravity": make.slider("gravity (m/s²)", 9.81, 0.5, 25, 0.01),
            "target_x": make.slider("target x (m)", 35, 1, 150, 0.1),
            "target_y": make.slider("target y (m)", 0, 0, 50, 0.1),
            "method": make.method_menu(),
            "fps": make.counter("frames/s", 10, 2, 120),
            "moment": make.counter("moment (%)", 30, 0, 100),
        }
        switches = {
            f"show_{name}": make.switch(name, True)
            for name in ("velocity", "acceleration", "target")
        }
        buttons = (
            make.button("Keep shot", self._keep),
            make.button("Clear shots", self._clear),
            make.button("Aim", self._aim),
        )
        play = make.player(sliders["moment"], step=1, interval=33)
        cells = [*sliders.values(), make.row(*switches.values()), make.row(*buttons), play]
        sliders["ball"].observe(self._take_ball, "value")
        sliders["quadratic_drag"].observe(self._name_ball, "value")
        super().__init__(sliders | switches, cells, start)

    def _take_ball(self, change: Any) -> None:
        if change.new in _DRAGS:
            self.controls["quadratic_drag"].value = round(_DRAGS[change.new], _DRAG_DECIMALS)

    def _name_ball(self, change: Any) -> None:
        names = {round(drag, _DRAG_DECIMALS): name for name, drag in _DRAGS.items()}
        self.controls["ball"].value = names.get(round(change.new, _DRAG_DECIMALS), "custom")

    def _values(self) -> SimpleNamespace:
        now = super()._values()
        now.quadratic_drag = _DRAGS.get(now.ball, now.quadratic_drag)  # a ball's, unrounded
        return now

    def _keep(self) -> None:
        now = self._values()
        ball = {"no air": "", "custom": f", drag {now.quadratic_drag:g}"}.get(
            now.ball, f", {now.ball}"
        )
        shot = f"{now.speed:g} m/s, {number(now.angle, 'g')}°{ball}", _throw(now)
        self._kept = [*self._kept, shot][-_MOST_KEPT:]
        self._redraw()

    def _clear(self) -> None:
        self._kept, self._span = [], 0.0
        self._redraw()

    def _aim(self) -> None:
        now = self._values()
        angle = pk.aim(now.target_x, now.target_y, now.speed, **_setting(now)).low
        if -90 <= angle <= 90:
            with self._one_redraw():
                self.controls["angle"].value = round(angle, 1)
                self.controls["show_target"].value = True
        else:
            self._note.value = f"At {now.speed:g} m/s no forward throw reaches the target."

    def _draw(self, now: SimpleNamespace) -> str:
        loop = frame_loop(now)
        self._enable(wind=now.quadratic_drag > 0, fps=bool(loop))
        self._enable(target_x=now.show_target, target_y=now.show_target)
        true, flight = _throw(now), pk.flight(now.speed, now.angle, **_setting(now))
        panel = self._panel(now, [true, *(path for _, path in self._kept)])
        panel.rectangle((panel.x.low, panel.x.high), (panel.y.low, 0), style.GREY, 0.25)
        panel.rectangle((-0.02 * self._span, 0), (0, now.height), style.GREY, 0.6)
        for name, path in self._kept:
            panel.line(path.x, path.y, style.GREY, width=2, dashed=True)
            panel.text(path.x[path.y.argmax()], path.y.max(), name, up=8)
        panel.line(true.x, true.y, INK)
        keys = [Key(INK, f"true path: {_impact(flight)}")]
        if loop:
            frames, color = _throw(now, **loop), style.METHOD_COLORS[now.method]
            panel.frames(frames.x, frames.y, color)
            keys.append(Key(color, f"{now.method}: {_landing(frames.x[-1], flight.range)}"))
        if now.show_target:
            _draw_target(panel, now, true)
        keys = _draw_ball(panel, now, true) + keys
        title = (
            f"Range {number(flight.range)} m, apex {flight.apex:.1f} m, "
            f"{flight.time:.2f} s in the air"
        )
        return picture(title, [panel], keys)

    def _panel(self, now: SimpleNamespace, paths: list[pk.Trajectory]) -> Panel:
        """Frame the paths to scale. The axes hold still for as long as the paths fit them."""
        x = np.concatenate([[now.target_x * now.show_target], *(path.x for path in paths)])
        top = max(now.target_y * now.show_target, *(path.y.max() for path in paths))
        shape = _BOX.height / _BOX.width
        needed = max(np.ptp(x) / 0.85, top / (0.78 * shape))
        if not 0.35 * self._span < needed <= self._span:
            self._span = next(span for span in _SPANS if span >= 1.1 * needed)
        span = self._span
        left = span * (math.floor(20 * x.min() / span + 1e-9) / 20 - 0.04)
        ground = -0.08 * shape * span
        return Panel(
            _BOX, Axis("x (m)", left, left + span), Axis("y (m)", ground, ground + shape * span)
        )


def _setting(now: SimpleNamespace) -> dict[str, Any]:
    return {"height": now.height, "gravity": now.gravity, "degrees": True, **air(now)}


def _throw(now: SimpleNamespace, **loop: Any) -> pk.Trajectory:
    # 201 samples put one on each per cent of the flight.
    return pk.trajectory(now.speed, now.angle, **_setting(now), **(loop or {"samples": 201}))


def _impact(flight: pk.Flight) -> str:
    return f"lands at {flight.impact_speed:.1f} m/s and {number(flight.impact_angle, '.0f')}°"


def _landing(x: float, true_x: float) -> str:
    error = math.copysign(1, true_x) * (x - true_x)  # a throw may be blown backward
    if math.isnan(error):
        return "diverges"
    if abs(error) < 5e-4:
        return "lands within a millimetre"
    return f"lands {abs(error):.3f} m {'long' if error > 0 else 'short'}"


def _draw_target(panel: Panel, now: SimpleNamespace, path: pk.Trajectory) -> None:
    # As complex numbers, the path's straight pieces and their nearest points to the target.
    points = path.x - now.target_x + 1j * (path.y - now.target_y)
    pieces = np.diff(points)
    along = np.divide(-points[:-1], pieces, out=np.zeros_like(pieces), where=pieces != 0).real
    miss = np.abs(points[:-1] + along.clip(0, 1) * pieces).min()
    color = style.GREEN if miss <= _TARGET_RADIUS else style.RED
    panel.dots(now.target_x, now.target_y, color, 11, opacity=0.35)
    panel.dots(now.target_x, now.target_y, color, 5)
    verdict = "Hit!" if miss <= _TARGET_RADIUS else f"missed by {miss:.1f} m"
    panel.text(now.target_x, now.target_y, verdict, up=-20 if now.target_y == 0 else 16)


def _draw_ball(panel: Panel, now: SimpleNamespace, path: pk.Trajectory) -> list[Key]:
    """Draw the ball with its arrows, each to a scale that holds for the whole flight."""
    # One Euler step of a second changes the velocity by exactly the engine's acceleration.
    *_, vx, vy = pk.step(
        0, 0, path.vx, path.vy, 1, method="explicit_euler", gravity=now.gravity, **air(now)
    )
    arrows = (
        (now.show_velocity, "velocity", "m/s", style.SKY, 1.0, path.vx, path.vy),
        (
            now.show_acceleration,
            "acceleration",
            "m/s²",
            style.ORANGE,
            0.7,
            vx - path.vx,
            vy - path.vy,
        ),
    )
    at, keys = 2 * now.moment, []
    for shown, name, unit, color, length, right, up in arrows:
        if color == style.METHOD_COLORS.get(now.method):  # the methods take the whole palette
            color = style.PURPLE
        if shown:
            sizes = np.hypot(right, up)
            scale = length * _LONGEST_ARROW / sizes.max()
            panel.arrow(path.x[at], path.y[at], scale * right[at], scale * up[at], color)
            parts = f"({number(right[at], '.2f')}, {number(up[at], '.2f')})"
            keys.append(
                Key(color, f"{name} at {path.t[at]:.2f} s: {parts}, {sizes[at]:.2f} {unit}")
            )
    panel.dots(path.x[at], path.y[at], INK, 7)
    return keys
