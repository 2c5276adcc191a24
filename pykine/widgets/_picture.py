"""The explorers' pictures, written as SVG.

Matplotlib takes too long over a figure to follow a slider. This takes milliseconds, stays sharp on
a projector, and takes its ink and paper from JupyterLab's theme.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np
from matplotlib.ticker import MaxNLocator

from pykine._plot import style

WIDTH, HEIGHT = 960, 440  # in the picture's own pixels; the browser scales it to fit
INK = "currentColor"
_PAPER = "var(--jp-layout-color0, white)"
_PIXELS_PER_POINT = 4 / 3
_TITLE, _LABEL, _TEXT = (
    round(size * _PIXELS_PER_POINT)
    for size in (style.TITLE_SIZE, style.LABEL_SIZE, style.TEXT_SIZE)
)
_LINE = round(style.LINE_WIDTH * _PIXELS_PER_POINT, 1)
_LETTER = 0.54 * _TEXT  # a generous mean width, since only the browser knows the font
_FAR = 1e5  # pixels: well out of sight, and still safe for a browser to draw
_MOST_POINTS, _MOST_DOTS = 800, 120
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _tag(name: str, content: str = "", **attributes: object) -> str:
    pairs = (
        f' {key.strip("_").replace("_", "-")}="{round(v, 1) if isinstance(v, float) else v}"'
        for key, v in attributes.items()
    )
    return f"<{name}{''.join(pairs)}>{content}</{name}>"


def _text(x: float, y: float, text: str, anchor: str = "middle", **look: object) -> str:
    return _tag("text", escape(text), x=x, y=y, text_anchor=anchor, **look)


def _stroke(color: str, width: float, dashed: bool) -> dict[str, Any]:
    dashes = "7 7" if dashed else "none"
    return {"fill": "none", "stroke": color, "stroke_width": width, "stroke_dasharray": dashes}


def number(value: float, form: str = ".1f") -> str:
    """Format with a true minus sign, and with none on a zero."""
    return format(value, f"z{form}").replace("-", "−")


class Axis(NamedTuple):
    label: str
    low: float
    high: float
    log: bool = False

    def share(self, values: Any) -> np.ndarray:
        """Return how far along the axis the values lie, from 0 to 1."""
        with np.errstate(all="ignore"):
            scale = np.log10 if self.log else np.asarray
            low, high = scale(self.low), scale(self.high)
            return np.atleast_1d((scale(values) - low) / (high - low))

    def ticks(self, most: int) -> list[tuple[float, str]]:
        if self.log:
            first, last = math.ceil(math.log10(self.low)), math.floor(math.log10(self.high))
            powers = range(last, first - 1, -math.ceil((last - first + 1) / (most + 1)))
            return [(10.0**p, f"10{str(p).translate(_SUPERSCRIPTS)}") for p in powers]
        values = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(self.low, self.high)
        return [(v, number(round(v, 9), "g")) for v in values if self.low <= v <= self.high]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Panel:
    """A pair of axes. Its methods take data coordinates, and what falls outside is clipped."""

    def __init__(self, box: Box, x: Axis, y: Axis) -> None:
        self.box, self.x, self.y = box, x, y
        self._marks: list[str] = []
        self._arrows: list[str] = []

    def line(
        self, x: Any, y: Any, color: str, *, width: float = _LINE, dashed: bool = False
    ) -> None:
        look = _stroke(color, width, dashed)
        self._marks.append(_tag("polyline", points=self._points(x, y), **look))

    def frames(self, x: Any, y: Any, color: str, *, dashed: bool = False) -> None:
        """Draw a frame loop's path, with a dot on each frame while they can be told apart."""
        self.line(x, y, color, width=0.75 * _LINE, dashed=dashed)
        if len(x) <= _MOST_DOTS:
            self.dots(x, y, color, 3.5 if len(x) <= _MOST_DOTS / 2 else 2.5)

    def dots(self, x: Any, y: Any, color: str, radius: float, opacity: float = 1) -> None:
        dots = (_tag("circle", cx=px, cy=py, r=radius) for px, py in self._pixels(x, y))
        self._marks.append(_tag("g", "".join(dots), fill=color, opacity=str(opacity)))

    def area(self, x: Any, y: Any, color: str, opacity: float = 1) -> None:
        look = {"fill": color, "fill_opacity": str(opacity)}
        self._marks.append(_tag("polygon", points=self._points(x, y), **look))

    def rectangle(
        self, x: tuple[float, float], y: tuple[float, float], color: str, opacity: float = 1
    ) -> None:
        self.area([x[0], x[0], x[1], x[1]], [y[0], y[1], y[1], y[0]], color, opacity)

    def arrow(self, x: float, y: float, right: float, up: float, color: str) -> None:
        """Draw an arrow, unclipped, from a point. ``right`` and ``up`` are in pixels."""
        length = math.hypot(right, up)
        if not length >= 1:
            return
        (px, py), head = self._pixels(x, y)[0], min(14.0, length)
        outline = f"M0 -2H{length - head:.1f}V-7L{length:.1f} 0L{length - head:.1f} 7V2H0Z"
        place = f"translate({px:.1f} {py:.1f}) rotate({-math.degrees(math.atan2(up, right)):.1f})"
        self._arrows.append(_tag("path", d=outline, transform=place, fill=color))

    def text(self, x: float, y: float, text: str, *, up: float = 0) -> None:
        """Write over a point, ``up`` pixels higher, and shifted if need be to stay in sight."""
        half = len(text) * _LETTER / 2
        halo = f"stroke:{_PAPER};stroke-width:4px;paint-order:stroke"
        for px, py in self._pixels(x, y):
            inside = min(max(px, half), self.box.width - half), max(py - up, _TEXT)
            self._marks.append(_text(*inside, text, style=halo))

    def svg(self) -> str:
        left, top, width, height = self.box
        grid, labels = [], []
        for value, name in self.x.ticks(max(round(width / 70), 2)):
            px = float(width * self.x.share(value)[0])
            grid.append(f"M{px:.1f} 0V{height}")
            labels.append(_text(px, height + 20, name))
        for value, name in self.y.ticks(max(round(height / 40), 2)):
            py = float(height * (1 - self.y.share(value)[0]))
            grid.append(f"M0 {py:.1f}H{width}")
            labels.append(_text(-7, py + 5, name, "end"))
        parts = (
            _tag("path", d="".join(grid), stroke=INK, opacity="0.14"),
            _tag("path", d=f"M0 0V{height}H{width}", stroke=INK, fill="none"),
            *labels,
            _text(width / 2, height + 42, self.x.label, font_size=_LABEL),
            _text(-height / 2, -48, self.y.label, font_size=_LABEL, transform="rotate(-90)"),
            _tag("svg", "".join(self._marks), width=width, height=height, overflow="hidden"),
            *self._arrows,
        )
        return _tag("g", "".join(parts), transform=f"translate({left} {top})")

    def _pixels(self, x: Any, y: Any) -> list[list[float]]:
        shares = np.column_stack([self.x.share(x), 1 - self.y.share(y)])
        shares = shares[~np.isnan(shares).any(axis=1)]
        shares = shares[style.spread(len(shares), _MOST_POINTS)]
        size = np.array([self.box.width, self.box.height])
        return (shares.clip(-_FAR / size, _FAR / size) * size).tolist()  # type: ignore[no-any-return]

    def _points(self, x: Any, y: Any) -> str:
        return " ".join(f"{px:.1f},{py:.1f}" for px, py in self._pixels(x, y))


class Key(NamedTuple):
    """One entry of a legend."""

    color: str
    text: str
    dashed: bool = False


def picture(title: str, panels: Sequence[Panel], keys: Sequence[Key], columns: int = 2) -> str:
    """Put a title and a legend over the panels, as one SVG document."""
    parts = [_tag("rect", width=WIDTH, height=HEIGHT, style=f"fill:{_PAPER}")]
    parts.append(_text(WIDTH / 2, 22, title, font_size=_TITLE, class_="pykine-title"))
    for index, key in enumerate(keys):
        row, column = divmod(index, columns)
        x, y = 20 + column * (WIDTH - 20) / columns, 44 + 21 * row
        parts.append(_tag("path", d=f"M{x:.0f} {y}h21", **_stroke(key.color, 4, key.dashed)))
        parts.append(_text(x + 28, y + 5, key.text, "start"))
    return _tag(
        "svg",
        "".join(parts + [panel.svg() for panel in panels]),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        class_="pykine-picture",
        role="img",
        aria_label=escape(title),
        fill=INK,
        font_size=_TEXT,
        font_family="Helvetica, Arial, sans-serif",
        stroke_linejoin="round",
        style=f"display:block;color:var(--jp-content-font-color1, {style.INK})",
    )
