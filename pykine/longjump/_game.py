"""A round of the long jump. The rules of play are the engine's, in csrc/kine/longjump."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pykine._boundary.messages import brief
from pykine._boundary.options import whole_number
from pykine._boundary.parameter import Parameter
from pykine._boundary.unit_names import FieldUnits
from pykine._flights.trajectory import Trajectory, trajectory
from pykine._result import Result, html_table
from pykine.longjump._engine import PHASES, Move, Phase, State, Takeoff, play, takeoff
from pykine.longjump._rules import Rules

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_DEFAULT_RULES = Rules()
_SECONDS = Parameter("seconds", "s", "non-negative", tiny=True)


@dataclass(frozen=True, repr=False, eq=False)
class Attempt(Result):
    """One finished attempt of a `Game`.

    Attributes
    ----------
    distance : float
        From the foul line to the landing, in m. NaN for a foul.
    foul : bool
    wind : float
        In m/s; positive is from behind.
    angle : float
        Of the athlete's push-off, in radians. The wind then tilts the flight a little.
    speed : float
        Of the run-up at the board, in m/s. The take-off is slower, by ``rules.jump_factor``.
        `Game.trail` starts with the place and the velocity of the take-off.

    Examples
    --------
    >>> pk.longjump.Attempt(8.4, False, wind=0.5, angle=0.8, speed=10.1).distance
    8.4
    """

    distance: float
    foul: bool
    wind: float
    angle: float
    speed: float

    _si_units = FieldUnits(distance="m", wind="m/s", angle="rad", speed="m/s")


class Game:
    """A round of the long jump. The same seed and inputs give the same round.

    Tap to run. At the board the speed freezes and the athlete leans toward the line. Hold the
    button to raise and lower the angle, and release it to jump before the toe crosses. Time passes
    only in `advance`.

    Parameters
    ----------
    seed : int, optional
        It decides the winds. By default it is random.
    rules : Rules

    Attributes
    ----------
    seed : int
    phase : {"run_up", "board", "flight", "result", "over"}
        After ``rules.pause`` seconds of ``"result"``, the next run-up starts by itself.
    attempts : list of Attempt
        Those that are finished.
    x, y : float
        The athlete's toe, in m from the foul line.
    speed, angle, wind : float
        Of the current attempt, in m/s and radians.

    Examples
    --------
    >>> game = pk.longjump.Game(seed=0)
    >>> while game.phase == "run_up":  # seven taps a second
    ...     game.tap()
    ...     game.advance(1 / 7)
    >>> game.advance(0.5); game.press(); game.advance(0.75); game.release(); game.advance(2)
    >>> 8 < game.best < 9
    True
    """

    phase: Phase
    x: float
    y: float
    speed: float
    angle: float
    wind: float

    def __init__(self, seed: int | None = None, rules: Rules = _DEFAULT_RULES) -> None:
        if not isinstance(rules, Rules):
            raise TypeError(f"rules must be a pykine.longjump.Rules, not {brief(rules)}.")
        self.rules = rules
        self._start_round(random.SystemRandom().getrandbits(31) if seed is None else seed)

    @property
    def best(self) -> float:
        """The longest valid jump of the round, in m; NaN while there is none."""
        return max((a.distance for a in self.attempts if not a.foul), default=math.nan)

    def tap(self) -> None:
        """Add run-up speed. At any other time it does nothing."""
        self._play(Move.TAP)

    def press(self) -> None:
        """Hold the button down. On the board, the angle rises and falls while it is held."""
        self._play(Move.PRESS)

    def release(self) -> None:
        """Release the button. On the board, that is the jump."""
        self._play(Move.RELEASE)

    def advance(self, seconds: float) -> None:
        """Let one frame of so many seconds pass. It may span several phases."""
        left = _SECONDS.scalar(seconds)
        while left:  # the engine stops once on the way, if an attempt ends
            left = self._play(Move.ADVANCE, left)

    def new_round(self) -> None:
        """Start again, with the next seed."""
        self._start_round(self.seed + 1)

    def trail(self, attempt: int = -1) -> Trajectory | None:
        """Return the path of a jump by the formula, with x from the foul line.

        ``attempt`` counts from 0; the default is the current attempt, or the one just made. It is
        None for a foul, and before take-off.
        """
        if whole_number("attempt", attempt, least=-1) == -1:
            attempt = len(self.attempts) - (self.phase in ("result", "over"))
        if attempt not in self._take_offs:
            return None
        start, velocity = self._take_offs[attempt]
        path = trajectory(velocity=velocity, gravity=self.rules.gravity, samples=60)
        trail = Trajectory(path.t, path.x + start, path.y, path.vx, path.vy)
        return trail._keep(_known=self.rules._known)

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw the round's jumps over the pit, and return the Axes."""
        from pykine.longjump._plot_round import plot_round

        numbers = range(len(self.attempts))
        return plot_round(self, [*map(self.trail, numbers)], [*map(self._takeoff, numbers)], ax)

    def to_pandas(self) -> Any:
        """Return a DataFrame with a row per finished attempt."""
        fields = Attempt.__dataclass_fields__
        columns: dict[str, Any] = {f: [getattr(a, f) for a in self.attempts] for f in fields}
        return Attempt(**columns)._keep(_known=self.rules._known).to_pandas()

    def __repr__(self) -> str:
        marks = ", ".join(_mark(attempt) for attempt in self.attempts)
        return f"<long jump, seed {self.seed}, {self.phase}: [{marks}]>"

    def _repr_html_(self) -> str:
        rows = [
            [
                str(n),
                _mark(a),
                f"{a.speed:.2f} m/s",
                f"{math.degrees(a.angle):.1f}°",
                f"{a.wind:+.1f} m/s",
                *(start.in_words() if (start := self._takeoff(n - 1)) else ("–", "–")),
            ]
            for n, a in enumerate(self.attempts, 1)
        ]
        header = [
            "Attempt",
            "Distance",
            "Run-up",
            "Angle",
            "Wind",
            "Take-off, with the wind",
            "From",
        ]
        return html_table(f"Long jump, seed {self.seed}: {self.phase}", header, rows)

    def _start_round(self, seed: int) -> None:
        self.seed = whole_number("seed", seed, most=2**256)
        self.attempts: list[Attempt] = []
        self._take_offs: dict[int, tuple[float, tuple[float, float]]] = {}
        self._adopt(play(Move.START, self.rules, self.seed))

    def _play(self, move: Move, seconds: float = 0.0) -> float:
        """Make a move, and return the seconds that are left of it."""
        after = play(move, self.rules, self.seed, self._state(), seconds)
        self._adopt(after)
        return float(after["seconds_left"])

    def _state(self) -> State:
        """Return the attempt in hand, as the engine names it."""
        ended, finished = self.phase in ("result", "over"), len(self.attempts)
        in_the_air = self._take_offs.get(finished - ended)
        vx, vy = self._velocity if in_the_air else (0.0, 0.0)
        return {
            "phase": PHASES.index(self.phase),
            "finished": finished,
            "x": self.x,
            "y": self.y,
            "vx": vx,
            "vy": vy,
            "speed": self.speed,
            "angle": self.angle,
            "wind": self.wind,
            "takeoff_x": in_the_air[0] if in_the_air else 0.0,
            "clock": self._clock,
            "held": self._held,
            "holding": self._holding,
            "foul": ended and self.attempts[-1].foul,
        }

    def _adopt(self, state: State) -> None:
        """Take on the engine's state, and keep the record of take-offs and attempts."""
        self.phase = PHASES[state["phase"]]
        self.x, self.y, self._velocity = state["x"], state["y"], (state["vx"], state["vy"])
        self.speed, self.angle, self.wind = state["speed"], state["angle"], state["wind"]
        self._clock, self._held, self._holding = state["clock"], state["held"], state["holding"]
        if self.phase == "flight":
            self._take_offs.setdefault(len(self.attempts), (self.x, self._velocity))
        if state["finished"] > len(self.attempts):
            attempt = Attempt(state["distance"], state["foul"], self.wind, self.angle, self.speed)
            self.attempts.append(attempt._keep(_known=self.rules._known))

    def _takeoff(self, number: int) -> Takeoff | None:
        if number not in self._take_offs:
            return None
        a = self.attempts[number]
        return takeoff(self.rules, a.speed, a.angle, a.wind, self._take_offs[number][0])


def _mark(attempt: Attempt) -> str:
    return "foul" if attempt.foul else f"{attempt.distance:.2f} m"
