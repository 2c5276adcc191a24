"""A widget's settings. This one description serves Python's checks and the browser's controls."""

from __future__ import annotations

import numbers
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from pykine._boundary.messages import brief
from pykine._boundary.options import flag, whole_number
from pykine._boundary.parameter import Parameter
from pykine._boundary.units import converter_for
from pykine._methods import METHODS

#: For the ``idle`` of the wind.
NO_AIR = {"quadratic_drag": [0]}
#: The units of settings that take a quantity too: as they are shown, and as libraries spell them.
_CONVERTED_TO = {unit: unit for unit in ("m", "s", "m/s", "1/m", "1/s")} | {
    "m/s²": "m/s^2",
    "°": "deg",
}


@dataclass(frozen=True)
class Setting:
    """One value that a control, a keyword or a page's address can set."""

    kind: ClassVar[str]
    label: str
    value: Any
    #: The heading that it stands under, among the further controls. With "", it shows at first.
    #: With None, it is not among the controls.
    group: str | None = field(default="", kw_only=True)
    #: It does nothing, and is greyed out, while another setting has one of these values.
    idle: Mapping[str, list[Any]] = field(default_factory=dict, kw_only=True)

    def check(self, name: str, value: object) -> Any:
        """Return a user's value in the form that is stored, or raise."""
        raise NotImplementedError

    def is_idle(self, values: Mapping[str, Any]) -> bool:
        return any(values[name] in idle for name, idle in self.idle.items())


@dataclass(frozen=True)
class Number(Setting):
    kind = "number"
    unit: str
    slider: tuple[float, float, float]  # its ends and its step
    limits: tuple[float, float]  # of what may be typed
    whole: bool = False

    def check(self, name: str, value: object) -> float:
        unit, (least, most) = _CONVERTED_TO.get(self.unit), self.limits
        if self.unit and unit is None and converter_for(value):  # Pint would take 50% for 0.5
            raise ValueError(f"{name} must be a plain number, in {self.unit}, not {brief(value)}.")
        amount = Parameter(name, unit or "").scalar(value)
        if not least <= amount <= most or (self.whole and not amount.is_integer()):
            raise ValueError(
                f"{name} must be {'a whole number ' * self.whole}from {least:g} to {most:g}, "
                f"not {amount:g}."
            )
        return int(amount) if self.whole else amount


@dataclass(frozen=True)
class Choice(Setting):
    kind = "choice"
    options: tuple[str, ...]
    #: The name of a number, and the value that each option gives it. Any other makes this "custom".
    presets: tuple[str, Mapping[str, float]] | None = None

    def check(self, name: str, value: object) -> str:
        if not isinstance(value, str) or value not in self.options:
            allowed = ", ".join(map(repr, self.options))
            raise ValueError(f"{name} must be one of {allowed}, not {brief(value)}.")
        return str(value)


@dataclass(frozen=True)
class Switch(Setting):
    kind = "switch"

    def check(self, name: str, value: object) -> bool:
        return flag(name, value)


@dataclass(frozen=True)
class Text(Setting):
    kind = "text"
    longest: int = 200  # characters

    def check(self, name: str, value: object) -> str:
        if not isinstance(value, str):
            raise TypeError(f"{name} must be text, not {brief(value)}.")
        if len(value) > self.longest:
            raise ValueError(f"{name} must have at most {self.longest} characters.")
        # A picture or a page cannot hold a control character, or half of a surrogate pair.
        return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in value)


@dataclass(frozen=True)
class Seed(Setting):
    """A whole number, kept as its digits, since a browser's numbers hold only 53 bits."""

    kind = "seed"

    def check(self, name: str, value: object) -> str:
        if isinstance(value, str) and value.isascii() and value.isdigit() and len(value) < 100:
            value = int(value)
        if not isinstance(value, numbers.Number):
            raise TypeError(f"{name} must be a whole number, not {brief(value)}.")
        return str(whole_number(name, value, most=2**256))


def follow(settings: Mapping[str, Setting], name: str, value: Any) -> Iterable[tuple[str, Any]]:
    """Yield the settings that change along with one: a ball sets the drag, and the reverse."""
    for menu, setting in settings.items():
        if isinstance(setting, Choice) and setting.presets:
            number, presets = setting.presets
            if name == menu and value in presets:
                yield number, presets[value]
            elif name == number:
                yield menu, next((each for each in presets if presets[each] == value), "custom")


def frame_loop_settings(fps: int, slider: tuple[int, int, int]) -> dict[str, Setting]:
    """Return ``method`` and ``fps``."""
    group, off = "A game's loop", {"method": ["off"]}
    return {
        "method": Choice("Frame loop", "off", ("off", *METHODS), group=group),
        "fps": Number("Frame rate", fps, "1/s", slider, (1, 1000), True, group=group, idle=off),
    }


def frame_loop(now: Any) -> dict[str, Any]:
    """Turn the values of those two into a call's keywords; none if the loop is off."""
    return {} if now.method == "off" else {"method": now.method, "dt": 1 / now.fps}


def drag_and_wind(now: Any) -> dict[str, Any]:
    """Turn these two settings into a call's keywords. Wind needs drag to act through."""
    return {"quadratic_drag": now.quadratic_drag, "wind": now.wind if now.quadratic_drag else 0}
