"""The explorers' controls, all of one size so that they line up in columns."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets

from pykine._boundary.messages import brief
from pykine._boundary.options import flag
from pykine._boundary.parameter import Parameter
from pykine._methods import METHODS


def _look(label: str) -> dict[str, Any]:
    return {
        "description": label,
        "layout": {"width": "auto"},
        "style": {"description_width": "8em"},
    }


def slider(label: str, value: float, low: float, high: float, step: float) -> Any:
    decimals = len(f"{step:f}".rstrip("0").partition(".")[2])
    return ipywidgets.FloatSlider(
        value, min=low, max=high, step=step, readout_format=f".{decimals}f", **_look(label)
    )


def counter(label: str, value: int, low: int, high: int, step: int = 1) -> Any:
    return ipywidgets.IntSlider(value, min=low, max=high, step=step, **_look(label))


def ladder(label: str, value: float, rungs: Iterable[float]) -> Any:
    options = [(f"{rung:g}", rung) for rung in rungs]
    return ipywidgets.SelectionSlider(options=options, value=value, **_look(label))


def menu(label: str, value: str, names: Iterable[str]) -> Any:
    return ipywidgets.Dropdown(options=list(names), value=value, **_look(label))


def method_menu() -> Any:
    return menu("frame loop", "off", ["off", *METHODS])


def switch(label: str, value: bool) -> Any:
    layout = {"width": "auto", "margin": "2px 8px"}
    return ipywidgets.Checkbox(value, description=label, indent=False, layout=layout)


def button(label: str, action: Callable[[], None]) -> Any:
    made = ipywidgets.Button(description=label, layout={"width": "auto", "flex": "1 1 auto"})
    made.on_click(lambda _: action())
    return made


def row(*children: Any) -> Any:
    return ipywidgets.HBox(children, layout={"justify_content": "space-between"})


def player(moment: Any, *, step: int, interval: int) -> Any:
    """Return play and pause buttons that run a slider, a step every ``interval`` ms."""
    play = ipywidgets.Play(
        moment.value, min=moment.min, max=moment.max, step=step, interval=interval
    )
    ipywidgets.link((moment, "value"), (play, "value"))
    return play


def assign(name: str, control: Any, value: object) -> None:
    """Set a control to a user's value. Unlike ipywidgets, refuse one that is out of range."""
    if hasattr(control, "options"):
        allowed = [each[1] if isinstance(each, tuple) else each for each in control.options]
        if not isinstance(value, str | float | int) or value not in allowed:
            raise ValueError(
                f"{name} must be one of {', '.join(map(repr, allowed))}, not {brief(value)}."
            )
        control.value = value
    elif hasattr(control, "max"):
        amount, whole = Parameter(name, "").scalar(value), isinstance(control.value, int)
        if not control.min <= amount <= control.max or (whole and not amount.is_integer()):
            raise ValueError(
                f"{name} must be {'a whole number ' * whole}from {control.min:g} to "
                f"{control.max:g} on this slider, not {amount:g}."
            )
        control.value = int(amount) if whole else amount
    else:
        control.value = flag(name, value)
