"""The long jump, as a game to play."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from pykine.longjump import Attempt, Game
from pykine.widgets._arcade import Arcade, Button, script

_BUTTONS = (
    Button("Run: tap ← or →", ("ArrowLeft", "ArrowRight"), "tap"),
    Button("Jump: hold Space, then let go", (" ",), "press", "release"),
    Button("New round: N", ("n",), "new_round"),
)
_STANDING = 0.01  # m/s: the track's drain slows the athlete for ever, but never to zero


class LongJump(Arcade):
    """The long jump on a canvas.

    Attributes
    ----------
    game : pykine.longjump.Game
    """

    _esm = script("long_jump.js")

    def __init__(self, game: Game) -> None:
        self.game = game
        rules = game.rules
        track = {"runway": rules.runway, "board": rules.board, "topSpeed": rules.top_speed}
        super().__init__("long jump", _BUTTONS, track)

    def _advance(self, seconds: float) -> None:
        self.game.advance(seconds)

    def _act(self, action: str) -> None:
        game = self.game
        moves = {
            "tap": game.tap,
            "press": game.press,
            "release": game.release,
            "new_round": game.new_round,
        }
        moves[action]()

    def _describe(self) -> dict[str, Any]:
        game, trail = self.game, self.game.trail()
        landed = game.phase in ("result", "over")
        standing = game.phase == "run_up" and game.speed < _STANDING
        attempt = len(game.attempts) + (not landed)
        marks = [_mark(each) for each in game.attempts]
        marks += ["–"] * min(game.rules.attempts - len(marks), 3)
        return {
            "run": f"{game.seed}/{attempt}",
            "x": game.x,
            "y": game.y,
            "phase": game.phase,
            "moving": game.phase != "over" and not standing,
            "speed": game.speed,
            "angle": game.angle,
            "trail": [] if trail is None else np.c_[trail.x, trail.y].round(3).tolist(),
            "flags": [each.distance for each in game.attempts if not each.foul],
            "foul": landed and game.attempts[-1].foul,
            "heading": f"Attempt {attempt} of {game.rules.attempts}, {_wind(game.wind)}",
            "score": "   ".join(marks[-5:]),
            "status": self._status(),
        }

    def _status(self) -> str:
        game = self.game
        if game.phase == "run_up":
            return "Tap to run. The faster you tap, the faster you go."
        if game.phase == "board":
            return "Hold to raise the angle, and let go before your toe crosses the line."
        if game.phase == "flight":
            return f"Take-off at {math.degrees(game.angle):.0f}°."
        last = game.attempts[-1]
        result = (
            "Foul: your toe crossed the line."
            if last.foul
            else f"{_mark(last)}, from {last.speed:.1f} m/s at {math.degrees(last.angle):.0f}°."
        )
        if game.phase == "result":
            return result
        best = "no valid jump" if math.isnan(game.best) else f"your best is {game.best:.2f} m"
        return f"{result} The round is over: {best}."


def _mark(attempt: Attempt) -> str:
    return "foul" if attempt.foul else f"{attempt.distance:.2f} m"


def _wind(wind: float) -> str:
    if abs(wind) < 0.05:
        return "no wind"
    return f"tailwind {wind:.1f} m/s →" if wind > 0 else f"headwind {-wind:.1f} m/s ←"
