"""Numbers as a lab report writes them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from html import escape

from pykine._boundary.unit_names import FieldUnits

SI_UNITS = FieldUnits(
    gravity="m/s^2",
    quadratic_drag="1/m",
    linear_drag="1/s",
    lift="1/m",
    tilt="rad",
    wind="m/s",
    scale_height="m",
    t0="s",
    x0="m",
    y0="m",
    vx0="m/s",
    vy0="m/s",
    speed="m/s",
    angle="rad",
    rms="m",
)


def unit_names(degrees: bool, in_pixels: bool) -> dict[str, str]:
    """Return the unit in which each of a fit's fields is printed."""
    names = {name: unit.replace("^2", "²") for name, unit in SI_UNITS.items()}
    if in_pixels:
        names = {name: unit.replace("m", "px") for name, unit in names.items()}
    return names | ({"tilt": "°", "angle": "°"} if degrees else {})


def measured(value: float, error: float | None = None, unit: str = "") -> str:
    """Write "9.84 ± 0.03 m/s²". The error has one digit, or two if the first is a 1, and the value
    is rounded to match."""
    if error is None or math.isnan(error) or math.isnan(value):
        numbers = [f"{value:.6g}"]
    elif math.isinf(error) or not 1e-9 < error < 1e6 or abs(value) > 1e9:
        numbers = [f"{value:.6g}", f"{error:.1g}"]
    else:
        digits, exponent = f"{error:.1e}".split("e")
        places = (digits[0] == "1") - int(exponent)
        numbers = [f"{round(n, places) + 0.0:.{max(places, 0)}f}" for n in (value, error)]
    if unit == "°":
        return " ± ".join(f"{number}°" for number in numbers)
    return f"{' ± '.join(numbers)} {unit}".rstrip()


def aligned(rows: list[list[str]]) -> list[str]:
    """Pad the cells of a table, to print it."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def html_list(sentences: Sequence[str]) -> str:
    """Lay sentences out as a list. They stay text, even to Jupyter's search for $mathematics$."""
    items = "".join(f"<li>{escape(sentence)}</li>" for sentence in sentences)
    return f'<ul class="tex2jax_ignore mathjax_ignore">{items}</ul>' if items else ""
