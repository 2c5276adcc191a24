"""The claims of the hurdle post, tested in a copy of its own engine."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

import pykine as pk
from pykine import hurdles
from pykine._posts.claims import Claim, Post

GRAVITY, TOP_SPEED, GUESSED_WIDTH = 9.8, 10.0, 0.6
ENGINE: dict[str, Any] = {
    "dt": 0.016,
    "gravity": GRAVITY,
    "method": "explicit_euler",
    "collision": "frame",
}
JUMP_SPEED = math.sqrt(2 * GRAVITY * (hurdles.COURSES["110m"].hurdle_height + 0.15))


def post() -> Post:
    claims = [_formulas(), _guessed_window(), _auto_player(), _extensions()]
    return Post('Hurdles: the post on the physics engine of the game "Hurdle"', claims)


def _formulas() -> Claim:
    jump = pk.flight(velocity=(TOP_SPEED, JUMP_SPEED), gravity=GRAVITY)
    return Claim(
        "A jump peaks at v^2/2g, lasts 2v/g and covers vx*2v/g.",
        "holds",
        f"With v = {JUMP_SPEED:.5f} m/s it peaks at {jump.apex:.3f} m, lasts {jump.time:.5f} s, "
        f"and at top speed covers {jump.range:.3f} m.",
    )


def _guessed_window() -> Claim:
    speeds = np.arange(100, 1001) / 100
    windows = hurdles.window(speeds, JUMP_SPEED, gravity=GRAVITY)
    safe_from = speeds[np.argmax(windows.width >= GUESSED_WIDTH)]
    top = hurdles.window(TOP_SPEED, JUMP_SPEED, gravity=GRAVITY)
    return Claim(
        "It is safe to take off within 0.3 m of the distance that puts the peak over the hurdle.",
        "partly",
        f"It is safe from {safe_from:.2f} m/s up. At {TOP_SPEED:g} m/s the real window runs from "
        f"{top.near:.3f} to {top.far:.3f} m, {top.width / GUESSED_WIDTH:.1f} times as wide.",
    )


def _auto_player() -> Claim:
    race = hurdles.race("110m", "apex", max_speed=TOP_SPEED, **ENGINE)
    slower = hurdles.race("110m", "apex", max_speed=8.8, **ENGINE)
    best = hurdles.plan("110m", max_speed=[9, TOP_SPEED], **ENGINE)
    frames = ", ".join(str(frame) for frame, _ in race.jumps)
    return Claim(
        "The auto-player runs the course (implied; the post prints no result).",
        "fails",
        f"Its jump is longer than the spacing, so it falls behind: it jumps in frames {frames} "
        f"and hits hurdle {race.hit_index + 1} after {race.frames} frames. With a top speed of "
        f"8.8 m/s it finishes in {slower.frames} frames. With jumps of up to 6 m/s (our limit), "
        f"the best timing leaves {best.slack[0]} frames per hurdle at 9 m/s, and at "
        f"{TOP_SPEED:g} m/s runs out at hurdle {best.blocked_index[1] + 1}.",
    )


def _extensions() -> Claim:
    true = hurdles.window(TOP_SPEED, JUMP_SPEED, gravity=GRAVITY).width
    swept = {**ENGINE, "collision": "swept"}
    euler, rk4 = (
        hurdles.window(TOP_SPEED, JUMP_SPEED, **{**swept, "method": method}).width - true
        for method in ("explicit_euler", "rk4")
    )
    drag = hurdles.window(TOP_SPEED, JUMP_SPEED, gravity=GRAVITY, quadratic_drag=0.004).width
    steps = hurdles.rhythm(TOP_SPEED, JUMP_SPEED, gravity=GRAVITY).step_length
    return Claim(
        "RK4, quadratic drag and a three- or five-step rhythm would extend the engine.",
        "partly",
        f"RK4 cuts the error in the window's width from {abs(euler):.3f} to {abs(rk4):.3f} m. A "
        f"runner's drag (0.004 1/m, our figure) narrows it by {true - drag:.2f} m. No rhythm "
        f"fits at top speed, where the jump overruns the spacing by {-3 * steps:.2f} m.",
    )
