"""The claims of the long-jump post, tested."""

from __future__ import annotations

from typing import Any

import pykine as pk
from pykine._posts.claims import Claim, Post

_JUMP: dict[str, Any] = {"speed": 9, "angle": 20, "degrees": True}  # ours: a real jumper's take-off


def _closed_forms() -> Claim:
    true = pk.flight(20, [30, 45, 60], degrees=True)
    stepped = pk.flight(20, 45, degrees=True, dt=[1e-2, 1e-3, 1e-4])
    errors = ", ".join(f"{100 * (true.range[1] - r):.2g}" for r in stepped.range)
    return Claim(
        "The frame step converges to the formula. At 20 m/s, 45° goes furthest, to v²/g, and 30° "
        "equals 60°.",
        "holds",
        f"Ranges at 30°, 45° and 60°: {', '.join(f'{r:.3f}' for r in true.range)} m. Steps of 10, "
        f"1 and 0.1 ms land {errors} cm short.",
    )


def _shortfall(**loop: Any) -> float:
    """Return how far short of the true jump a frame loop lands, in cm."""
    return float(100 * (pk.flight(**_JUMP).range - pk.flight(**_JUMP, **loop).range))


def _thirty_frames() -> Claim:
    rules = ("frame", "interpolate", "lookahead")
    short = ", ".join(f"{_shortfall(dt=1 / 30, landing=rule):.0f} cm by {rule}" for rule in rules)
    return Claim(
        "At 1/30 s the landing is off by a few centimetres.",
        "fails",
        f"It is short by about vx·dt. Our jump of 9 m/s at 20° is {pk.flight(**_JUMP).range:.3f} "
        f"m; the loop loses {short}.",
    )


def _substeps() -> Claim:
    return Claim(
        "Sub-steps of 1/240 s shrink the error, and the look-ahead lands on the ground, not a "
        "frame late.",
        "holds",
        f"{_shortfall(dt=1 / 240, landing='lookahead'):.1f} cm remain. Verlet is off by "
        f"{abs(_shortfall(dt=1 / 30, method='verlet')):.6f} cm even at 1/30 s.",
    )


def _bounces() -> Claim:
    def tenth_peak(**rules: Any) -> float:
        return float(pk.bounce(1, 1 / 60, **rules).peaks[-1])

    contacts = ", ".join(
        f"{tenth_peak(contact=c):.2f} m by {c}" for c in ("reverse", "clamp", "mirror")
    )
    return Claim(
        "Position-first bounces ever higher, and velocity-first never gains energy.",
        "holds",
        f"From 1 m at 1/60 s, position-first's tenth peak is "
        f"{tenth_peak(method='explicit_euler'):.2f} m. Velocity-first's depends on the contact "
        f"rule: {contacts}.",
    )


def post() -> Post:
    """Compute every figure."""
    claims = [_closed_forms(), _thirty_frames(), _substeps(), _bounces()]
    return Post('Long jump: "Spielwerk 06: Olympische Sprünge", by tobidot', claims)
