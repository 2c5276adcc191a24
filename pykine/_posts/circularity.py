"""The claims of "Circularity", on a rope of our own choosing."""

from __future__ import annotations

from typing import Any

from pykine._posts.claims import Claim, Post
from pykine.pendulum import budget, damping, swing

_FLOAT: dict[str, Any] = {"gravity": 0.125, "dt": 1, "scheme": "pullback", "degrees": True}
_FIXED: dict[str, Any] = _FLOAT | {"arithmetic": "fixed"}


def _amplitudes(length: float, rope: dict[str, Any], cycles: int) -> Any:
    return damping(length, 60, cycles=cycles, **rope).amplitude


def _three_cycles(length: float, rope: dict[str, Any]) -> str:
    return ", ".join(f"{angle:.1f}°" for angle in _amplitudes(length, rope, 3))


def post() -> Post:
    """Compute what each claim comes to."""
    lost = budget(48, 60, **_FIXED)
    repaired = _amplitudes(48, _FIXED | {"scheme": "shake"}, 100)[-1]
    smooth, kicked = (_amplitudes(48, rope | {"kick": 0.3}, 60)[10:] for rope in (_FLOAT, _FIXED))
    pulls = swing(48, 60, 400, **_FIXED).pulls[1:]
    landing = swing(48, 150, 400, **_FIXED).pulls.max()
    coarse = _FIXED | {"frac_bits": 5}
    return Post(
        'Rope: "Circularity" (the blog of the Nintendo DS game Bilou)',
        [
            Claim(
                "Little movement is left after about three cycles.",
                "partly",
                f"From 60° it reaches {_three_cycles(48, _FIXED)}, losing {lost.total:.0%} of its "
                "energy. The length of 48 px and gravity of 0.125 px/frame² are ours; with 24 and "
                f"0.25 it reaches {_three_cycles(24, _FIXED | {'gravity': 0.25})}.",
            ),
            Claim(
                "Fixed-point rounding is the cause.",
                "fails",
                f"Float64 gives {_three_cycles(48, _FLOAT)}: pulling along the new radius loses "
                f"{lost.scheme:.0%} of the energy, and rounding to 8 fractional bits moves that by "
                f"{abs(lost.rounding):.0%}. SHAKE in the same bits still reaches {repaired:.1f}° "
                "after 100 cycles. Rounding does matter at 5 bits: flooring gives "
                f"{_three_cycles(48, coarse | {'rounding': 'floor'})} and truncating "
                f"{_three_cycles(48, coarse)}. The post gives no code, so this verdict rests on "
                "our reconstruction, in which the pull-back also changes the velocity.",
            ),
            Claim(
                "A push at the bottom sustains the swing.",
                "holds",
                f"A kick of 0.3 px/frame (ours) settles near {smooth.mean():.0f}° in float64, and "
                f"stays between {kicked.min():.0f}° and {kicked.max():.0f}° in 8 bits.",
            ),
            Claim(
                "Steps of 1/16 pixel can stand in for a square root.",
                "holds",
                f"The loop takes {pulls.mean():.1f} steps a frame, and at most {pulls.max()}; a "
                f"hard landing from 150° takes {landing}. Our version divides twice a frame, where "
                "the post divides once at most.",
            ),
        ],
    )
