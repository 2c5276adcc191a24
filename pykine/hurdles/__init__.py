"""Hurdles: where to take off, how a race goes, and which race is easiest to time.

The runner is a box with its feet at y, and a hurdle is a box on the ground. Touching is not a hit.
A jump *clears* a hurdle if it passes over it with no hit.

>>> from pykine import hurdles
>>> round(hurdles.window(8.5, 5).width, 2)
2.79
>>> hurdles.race("110m", "apex", max_speed=10).finished
False
>>> hurdles.race("110m", hurdles.plan("110m", max_speed=9).jumps, max_speed=9).finished
True
"""

from pykine.hurdles._course import COURSES, Course
from pykine.hurdles._gap import gap
from pykine.hurdles._live import LiveRace, TakeoffZone
from pykine.hurdles._outcome import Race, RacePath
from pykine.hurdles._plan import Plan, plan
from pykine.hurdles._race import race
from pykine.hurdles._rhythm import Rhythm, rhythm
from pykine.hurdles._run import RaceState
from pykine.hurdles._window import Window, min_jump_speed, window

__all__ = [
    "COURSES",
    "Course",
    "LiveRace",
    "Plan",
    "Race",
    "RacePath",
    "RaceState",
    "Rhythm",
    "TakeoffZone",
    "Window",
    "gap",
    "min_jump_speed",
    "plan",
    "race",
    "rhythm",
    "window",
]
