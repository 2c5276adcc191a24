"""The hurdle race, as a game to play."""

from __future__ import annotations

from typing import Any

from pykine._flights import stepping
from pykine.hurdles import Course, LiveRace
from pykine.hurdles._arguments import JUMP_SPEED
from pykine.widgets._arcade import Arcade, Button, script

_BUTTONS = (
    Button("Start, and jump: Space", (" ", "ArrowUp"), "jump"),
    Button("Auto-play: A", ("a",), "auto"),
    Button("New race: N", ("n",), "new_race"),
)
_DT = 1 / 60  # s
_BODY_WIDTH = 0.5  # m
_APEX_CLEARANCE = 0.15  # m: how far over a hurdle the "apex" policy means to peak
_EARLY_FRAMES = 6  # a press this soon before landing still jumps, as players expect


class HurdleRace(Arcade):
    """The hurdle race on a canvas.

    Attributes
    ----------
    race : pykine.hurdles.LiveRace
        The race in hand. ``race.result()`` has its path, jumps and plot.
    """

    _esm = script("hurdle_race.js")

    def __init__(self, course: Course | str, max_speed: float, jump_speed: float) -> None:
        self._course, self._max_speed = course, max_speed
        self._hand_jump = JUMP_SPEED.scalar(jump_speed)
        self._races = 0
        self._line_up(auto=False)
        course = self.race.course
        track = {
            "length": course.length,
            "hurdles": course.positions,
            "hurdleHeight": course.hurdle_height,
            "thickness": course.thickness,
            "bodyWidth": _BODY_WIDTH,
        }
        super().__init__("hurdle race", _BUTTONS, track)

    def _line_up(self, *, auto: bool) -> None:
        self.race = LiveRace(
            self._course,
            "apex" if auto else (),
            max_speed=self._max_speed,
            body_width=_BODY_WIDTH,
            dt=_DT,
        )
        if self.race.state.over:
            raise ValueError(
                "This runner would never finish. Raise max_speed, or shorten the course."
            )
        self._auto = self._started = auto
        self._jump_speed = self._hand_jump
        if auto:
            self._jump_speed = stepping.jump_speed(self.race.course.hurdle_height + _APEX_CLEARANCE)
        self._races += 1
        self._owed = 0.0  # s of the player's time that are too few to make a frame
        self._jump_until = -1  # the last frame in which the latest press still counts
        self._zone = self.race.takeoff_zone(self._jump_speed)

    def _act(self, action: str) -> None:
        if action != "jump":
            self._line_up(auto=action == "auto")
        elif not self._started:
            self._started = True
        elif not self._auto:
            self._jump_until = self.race.state.frame + _EARLY_FRAMES

    def _advance(self, seconds: float) -> None:
        if not self._started:
            return
        frames, self._owed = divmod(self._owed + seconds, _DT)
        for _ in range(int(frames)):
            before = self.race.state
            jumps = before.grounded and before.frame <= self._jump_until
            after = self.race.advance(jump_speed=self._jump_speed if jumps else None)
            if before.grounded and not after.grounded:
                self._jump_until = -1
                self._zone = self.race.takeoff_zone(self._jump_speed)

    def _describe(self) -> dict[str, Any]:
        state, zone = self.race.state, self._zone
        running = self._started and not state.over
        in_zone = zone is not None and zone.first <= state.frame <= zone.last
        phase = "over" if state.over else "running" if self._started else "ready"
        return {
            "run": self._races,
            "x": state.x,
            "y": state.y,
            "phase": "flight" if running and not state.grounded else phase,
            "moving": running,
            "zone": zone and [zone.start, zone.end],
            "inZone": running and in_zone,
            "hit": state.hit_index,
            "heading": f"{'Auto-play' if self._auto else 'By hand'}, {state.vx:.1f} m/s",
            "score": f"{state.cleared} of {len(self.race.course.positions)}   {state.time:.2f} s",
            "status": self._status(),
        }

    def _status(self) -> str:
        state = self.race.state
        if state.finished:
            return f"Finished in {state.time:.2f} s."
        if state.over:
            return f"Hit hurdle {state.hit_index + 1}. Press N for a new race."
        if self._auto:
            return "The auto-player tries to peak over each hurdle."
        if self._zone is None and state.grounded and state.distance < float("inf"):
            return f"No jump of {self._jump_speed:g} m/s clears the next hurdle from here."
        if not self._started:
            return "Press Space to start."
        return "Jump while you are in the green take-off window."
