"""What the games share: the browser reports time and keys, and Python answers with a scene."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import traitlets

from pykine._plot import style

_HERE = Path(__file__).parent
_LONGEST_TICK = 0.25  # s: after a longer stall the game slows down, so as not to play on unseen
_COLORS = {"blue": style.BLUE, "orange": style.ORANGE, "green": style.GREEN, "red": style.RED}


def script(name: str) -> str:
    """Join a game's script to the shared ones, since a widget has one module and no imports."""
    files = ("stage.js", "arcade.js", name)
    return "\n".join((_HERE / file).read_text(encoding="utf-8") for file in files)


class Button(NamedTuple):
    """A button, and the keys that stand for it, as JavaScript's ``KeyboardEvent.key``."""

    label: str
    keys: tuple[str, ...]
    down: str  # the action on pressing it
    up: str | None = None  # and on letting go


class Arcade(anywidget.AnyWidget):  # type: ignore[misc]
    """A game on a canvas. It has no timer or thread: time passes only when a view sends a tick."""

    _css = (_HERE / "arcade.css").read_text(encoding="utf-8")
    _setup = traitlets.Dict().tag(sync=True)
    _scene = traitlets.Dict().tag(sync=True)

    def __init__(self, name: str, buttons: Sequence[Button], track: dict[str, Any]) -> None:
        setup = {"name": name, "buttons": [each._asdict() for each in buttons], "colors": _COLORS}
        super().__init__(_setup=setup | track, _scene=self._describe() | {"tick": 0})
        self.on_msg(self._tick)

    def __repr__(self) -> str:
        return f"<pykine's {self._setup['name']}: run the cell in JupyterLab to play it>"

    def _tick(
        self, _widget: object, steps: list[tuple[float, str | None]], _buffers: object
    ) -> None:
        """Play steps of (seconds to let pass, then an action).

        Each key press thus acts at the time that it was made, however late it arrives.
        """
        left = _LONGEST_TICK
        try:
            for seconds, action in steps:
                used = min(max(seconds, 0), left)
                left -= used
                self._advance(used)
                if action:
                    self._act(action)
        finally:  # the view counts the answers, and stops when too many are missing
            self._scene = self._describe() | {"tick": self._scene["tick"] + 1}

    def _advance(self, seconds: float) -> None:
        raise NotImplementedError

    def _act(self, action: str) -> None:
        raise NotImplementedError

    def _describe(self) -> dict[str, Any]:
        """Return what to draw: ``x``, ``y``, ``phase``, ``status``, ``moving``, and a game's own.

        ``run`` changes when the athlete is put back at the start.
        """
        raise NotImplementedError
