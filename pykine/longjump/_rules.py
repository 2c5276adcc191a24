"""The constants of the long jump."""

from __future__ import annotations

import math
from dataclasses import dataclass

from pykine._boundary import carried
from pykine._boundary.options import whole_number
from pykine._boundary.parameter import Parameter

_LIMIT = 1e6  # far beyond any game, and small enough that no jump can overflow
_NUMBERS = (
    Parameter("tap_gain", "m/s", "positive", most=_LIMIT),
    Parameter("drain", "1/s", "non-negative", most=_LIMIT),
    Parameter("top_speed", "m/s", "positive", most=_LIMIT),
    Parameter("runway", "m", "positive", most=_LIMIT),
    Parameter("board", "m", "positive", most=_LIMIT),
    Parameter("lean_time", "s", "positive", most=_LIMIT),
    Parameter("sweep_time", "s", "positive", most=_LIMIT),
    Parameter("steepest", "rad", "positive", most=math.pi / 2),
    Parameter("jump_factor", "", "positive", most=_LIMIT),
    Parameter("max_wind", "m/s", "non-negative", most=_LIMIT),
    Parameter("wind_share", "", "non-negative", most=_LIMIT),
    Parameter("gravity", "m/s^2", "positive", most=_LIMIT),
    Parameter("substep", "s", "positive", most=_LIMIT),
    Parameter("pause", "s", "non-negative", most=_LIMIT),
)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The constants of a `Game`. With these, good play jumps 8 to 9 m.

    The post gives gravity, the sub-step, the wind's share and the three attempts. The rest are
    ours.

    Attributes
    ----------
    tap_gain, top_speed : float
        The run-up speed that a tap adds, and the most that there can be, in m/s.
    drain : float
        The fraction of that speed which is lost per second.
    runway : float
        From the start to the board, in m.
    board : float
        From there to the foul line, in m.
    lean_time : float
        How long the leaning athlete's toe takes to cross the board, in s.
    sweep_time, steepest : float
        A held button raises the angle to ``steepest`` (radians) and lowers it to zero in this
        many seconds.
    jump_factor : float
        Launch speed over run-up speed.
    max_wind, wind_share : float
        Each attempt's wind is drawn evenly from ±``max_wind`` m/s. This fraction is added to vx.
    gravity : float
        In m/s².
    substep : float
        The longest step of the flight, in s.
    pause : float
        Between a result and the next run-up, in s.
    attempts : int
        In a round.

    Examples
    --------
    >>> on_the_moon = pk.longjump.Game(rules=pk.longjump.Rules(gravity=1.62, max_wind=0))
    """

    tap_gain: float = 1.25
    top_speed: float = 10.5
    drain: float = 0.6
    runway: float = 35.0
    board: float = 0.4
    lean_time: float = 1.6
    sweep_time: float = 2.0
    steepest: float = math.pi / 3
    jump_factor: float = 0.89
    max_wind: float = 2.0
    wind_share: float = 0.25
    gravity: float = 9.81
    substep: float = 1 / 240
    pause: float = 2.0
    attempts: int = 3

    _known = ()  # as in a Result, for the game to pass on

    def __post_init__(self) -> None:
        before = carried.log.counts
        for number in _NUMBERS:
            object.__setattr__(self, number.name, number.scalar(getattr(self, number.name)))
        object.__setattr__(self, "attempts", whole_number("attempts", self.attempts, least=1))
        object.__setattr__(self, "_known", carried.since(before))
