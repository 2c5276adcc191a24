"""A weight (the bob) on a rope, as a game moves it, compared with the exact pendulum.

The pivot is the origin, y points up, and angles are measured from straight down, toward +x.

>>> rope = dict(gravity=0.125, dt=1, degrees=True, arithmetic="fixed")  # pixels and frames
>>> pk.pendulum.damping(48, 60, cycles=3, scheme="pullback", **rope).amplitude.round(1)
array([46.9, 37. , 30.6])
"""

from pykine.pendulum._decay import budget, damping
from pykine.pendulum._ideal import ideal, period
from pykine.pendulum._results import Budget, Damping, RawState, Swing
from pykine.pendulum._swing import swing

__all__ = [
    "Budget",
    "Damping",
    "RawState",
    "Swing",
    "budget",
    "damping",
    "ideal",
    "period",
    "swing",
]
