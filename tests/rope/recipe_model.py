"""The recipe of docs/fixed-point.md in plain Python: big integers, or scalar floats."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

POST = {"gravity": 0.125, "dt": 1, "degrees": True}
SCHEMES = ["pullback", "project", "shake", "spring"]
ROUNDINGS = ["truncate", "floor", "nearest"]


def nearest(value):
    return math.floor(abs(Fraction(value)) + Fraction(1, 2)) * (1 if value > 0 else -1)


class Fixed:
    limit = 2**31 - 1
    root = staticmethod(math.isqrt)

    def __init__(self, frac_bits, rounding):
        self.one = 2**frac_bits
        self.round = {"truncate": math.trunc, "floor": math.floor, "nearest": nearest}[rounding]

    def number(self, value):
        return nearest(Fraction(value) * self.one)

    def div(self, a, b):
        return self.round(Fraction(a, b))


class Floating:
    limit = math.inf
    root = staticmethod(np.sqrt)

    def __init__(self, name):
        self.number = np.dtype(name).type
        self.one = self.number(1)

    def div(self, a, b):
        return a / b


class Frame(NamedTuple):
    x: float
    y: float
    vx: float
    vy: float
    taut: bool = False
    crossed: bool = False
    pulls: int = 0


def frames_of(numbers, length, radians, *, scheme, gravity, dt, velocity=(0, 0), **extra):
    """Yield the release and then each frame, until a value overflows."""
    number, div, root = numbers.number, numbers.div, numbers.root
    size, g = number(length), number(gravity * (dt * dt))
    pull, kick = number(extra.get("pull", 1 / 16)), number(extra.get("kick", 0) * dt)
    k = number(extra.get("stiffness", 0) * (dt * dt))
    x, y = number(length * math.sin(radians)), number(-length * math.cos(radians))
    vx, vy = (number(v * dt) for v in velocity)
    yield Frame(x, y, vx, vy)
    while True:
        held, pulls, taut = [], 0, False
        if scheme == "spring" and (d := root(x * x + y * y)) > size:
            a, taut = div(k * (d - size), numbers.one), True
            vx, vy = vx - div(a * x, d), vy - div(a * y, d)
            held.append(a)
        vy -= g
        px, py, x, y = x, y, x + vx, y + vy
        held += [x, y]
        if scheme != "spring" and x * x + y * y > size * size:
            taut, d = True, root(px * px + py * py)
            if scheme == "pullback":
                ux, uy = div(-x * pull, size), div(-y * pull, size)
                while x * x + y * y > size * size and pulls < 256:
                    x, y, pulls = x + ux, y + uy, pulls + 1
            elif scheme == "shake" and d > 0 and abs(t := div(x * py - y * px, d)) <= size:
                s = div(x * px + y * py, d) - root(size * size - t * t)
                x, y = x - div(s * px, d), y - div(s * py, d)
                held.append(s)
            else:
                d = root(x * x + y * y)
                x, y = div(x * size, d), div(y * size, d)
        vx, vy = x - px, y - py
        crossed = bool(y < 0 and (px > 0 >= x or px < 0 <= x))
        if crossed:
            vx += kick if vx > 0 else -kick
        if max(abs(float(value)) for value in [*held, x, y, vx, vy]) > numbers.limit:
            return
        yield Frame(x, y, vx, vy, bool(taut), crossed, pulls)
