"""Why a projectile function is wrong: the mistake that gives its answers, on every throw."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import pykine
from pykine._boundary.quiet import quietly
from pykine._flights.launch import LANDINGS
from pykine.convergence._methods import rk4

_NO_AIR = {"quadratic_drag": 0.0, "linear_drag": 0.0, "wind": 0.0}
_STEPS = np.array([1, 0.5, 0.25, 0.2, 0.1, 0.05, 0.025, 0.02, 0.016, 0.01, 0.005, 0.002, 0.001])
_RATES = np.array([24, 25, 30, 60, 120, 144, 240])
_EXACT = 1e-7  # a match this close is no chance, even on one throw
_CLOSE = 0.08  # of the error, which a mistake may leave for the function's own step
_IF_UNRIVALLED = 2.5  # times as much, for one that fits three times better than any other
# Each gives the drag on the air velocity u, a row for each axis, from the two constants and the
# air velocity u0 at the launch.
_DRAG_LAWS: dict[str, Callable[[np.ndarray, float, float, np.ndarray], np.ndarray]] = {
    "the drag's sign is reversed": lambda u, c, k, u0: (c + k * np.hypot(*u)) * u,
    "each axis has a drag of its own, k*vx*|vx|, in place of k*vx*speed": (
        lambda u, c, k, u0: -(c + k * np.abs(u)) * u
    ),
    "its drag is k*vx**2 and k*vy**2, which pulls down on the way down too": (
        lambda u, c, k, u0: -(c + k * u) * u
    ),
    "its drag is k*speed**2 times the velocity, not yet divided by the speed": (
        lambda u, c, k, u0: -(c + k * np.hypot(*u) ** 2) * u
    ),
    "its drag acts along x only": lambda u, c, k, u0: -(c + k * np.hypot(*u)) * u * [[1], [0]],
    "its drag keeps the direction of the launch angle, and does not turn with the velocity": (
        lambda u, c, k, u0: -(c + k * np.hypot(*u)) * np.hypot(*u) * u0 / np.hypot(*u0)
    ),
    "its drag keeps the speed of the launch": lambda u, c, k, u0: -(c + k * np.hypot(*u0)) * u,
    "its drag is worked out once, at the launch": lambda u, c, k, u0: -(c + k * np.hypot(*u0)) * u0,
}


def truth(quantity: str, asked: dict[str, Any]) -> tuple[np.ndarray, np.ndarray]:
    """Return the true values, and the sizes to which their errors are relative."""
    flight = pykine.flight(**asked)
    true = getattr(flight, quantity)
    # A value that happens to be near zero is judged against the flight's own scale.
    scales = {"range": flight.apex, "apex": asked["height"], "apex_time": flight.time}
    return true, np.maximum(np.abs(true), 0.1 * np.abs(scales.get(quantity, 0)))


def _supposing(quantity: str, asked: dict[str, Any], changes: dict[str, Any]) -> np.ndarray:
    """Return the answers with other arguments, or NaN where a Loop cannot take those."""
    if "dt" in asked:
        changes = changes | {"max_steps": 200_000}
    try:
        return truth(quantity, asked | changes)[0]
    except ValueError:
        shapes = [np.shape(value) for value in changes.values() if isinstance(value, np.ndarray)]
        return np.full(np.broadcast_shapes(asked["speed"].shape, *shapes), np.nan)


def _slips(asked: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield common mistakes, each with the arguments for which it would be the right answer."""
    angle, degrees = asked["angle"], asked["degrees"]
    if degrees:
        yield "it takes the angle for radians", {"angle": np.degrees(angle) % 360}
    else:
        yield "it takes the angle for degrees: pass degrees=True", {"angle": np.radians(angle)}
    yield "it swaps sine and cosine", {"angle": (90 if degrees else math.pi / 2) - angle}
    yield "it ignores the height", {"height": 0}
    yield "it ignores the wind", {"wind": 0}
    yield "the wind's sign is reversed: positive blows toward +x", {"wind": -asked["wind"]}
    yield "it ignores drag", _NO_AIR | ({"wind": asked["wind"]} if "lift" in asked else {})
    if "lift" in asked:
        yield "it ignores lift", {"lift": 0.0}
        yield "the lift's sign is reversed: positive is backspin", {"lift": -asked["lift"]}
        for factor in (0.5, 2):
            text = f"its lift is {factor:g} times the right one: check the 1/2 in the formula"
            yield text, {"lift": factor * asked["lift"]}
    if "scale_height" in asked:
        yield "its air does not thin with height", {"scale_height": None}
    swapped = {"quadratic_drag": asked["linear_drag"], "linear_drag": asked["quadratic_drag"]}
    yield "it mixes up linear and quadratic drag", swapped
    for factor in (0.5, 2):
        scaled = {"quadratic_drag": factor * asked["quadratic_drag"]}
        yield f"its drag is {factor:g} times the right one: check the 1/2 in the formula", scaled
    for gravity in (9.8, 9.81, 10):
        yield f"it takes gravity to be {gravity:g}", {"gravity": gravity}


def _under_law(quantity: str, asked: dict[str, Any], law: Callable[..., np.ndarray]) -> np.ndarray:
    """Fly all the throws under a wrong law of drag, which the engine does not have."""
    vx, vy = pykine.launch_velocity(asked["speed"], asked["angle"], degrees=asked["degrees"])
    states, wind = [np.array([0 * vx, 0 * vx + asked["height"], vx, vy])], [[asked["wind"]], [0]]
    dt: Any = pykine.flight(**asked).time / 200

    def slope(t: float, y: np.ndarray) -> np.ndarray:
        u, density = y[2:] - wind, np.exp(-y[1] / asked.get("scale_height", np.inf))
        drag = law(u, asked["linear_drag"], density * asked["quadratic_drag"], states[0][2:] - wind)
        lift = asked.get("lift", 0) * density * np.hypot(*u) * np.array([-u[1], u[0]])
        return np.vstack([y[2:], drag + lift - [[0], [asked["gravity"]]]])

    while len(states) < 1000 and ((states[-1][1] >= 0) | (states[-1][3] > 0)).any():
        states.append(rk4(slope, 0, states[-1], dt))
    path, throws = np.array(states), np.arange(vx.size)
    falls = path[:, 3 if quantity.startswith("apex") else 1]
    last = np.argmax((falls[:-1] >= 0) & (falls[1:] < 0), axis=0)
    share = np.clip(falls[last, throws] / (falls[last, throws] - falls[last + 1, throws]), 0, 1)
    share[(falls[0] < 0) & (last == 0)] = 0
    x, y, vx, vy = (path[last, :, throws].T * (1 - share)) + path[last + 1, :, throws].T * share
    angle = np.arctan2(vy, vx) * (180 / math.pi if asked["degrees"] else 1)
    found = {"range": x, "apex": y, "impact_speed": np.hypot(vx, vy), "impact_angle": angle}
    return np.asarray(found.get(quantity, (last + share) * dt))


def _other_loops(quantity: str, asked: dict[str, Any]) -> Iterator[tuple[str, np.ndarray]]:
    """Yield what it may be in place of the frame loop that was named."""
    true = asked | {"dt": None, "method": None, "landing": None, "hold_frames": None}
    yield "it gives the true value, and not the frame loop's", truth(quantity, true)[0]
    # The nearest to the loop that was named come first, and win where several fit as well.
    for method in dict.fromkeys((asked["method"], *pykine.METHODS, *pykine.loops.ENGINES)):
        button = {} if method == asked["method"] else {"hold_frames": None}
        for landing in dict.fromkeys((asked["landing"], *LANDINGS)):
            loop = {"method": method, "landing": landing}
            changed = [f"{name}={value!r}" for name, value in loop.items() if value != asked[name]]
            if changed:
                found = _supposing(quantity, asked, loop | button)
                yield f"its loop has {' and '.join(changed)}", found
    if (held := asked.get("hold_frames")) is not None:
        yield "it never lets the button go", _supposing(quantity, asked, {"hold_frames": None})
        for frames in (held - 1, held + 1):
            found = _supposing(quantity, asked, {"hold_frames": frames})
            yield f"it holds the button for {frames:g} frames, and not {held:g}", found
    steps = np.unique(np.r_[_STEPS, 1 / _RATES, asked["dt"] / 2, asked["dt"] * 2])
    found = _supposing(quantity, asked, {"dt": steps[:, None]})
    for dt, answers in zip(steps, found, strict=True):
        yield f"its step is {dt:.3g} s, and not {asked['dt']:.3g} s", answers


def _mistakes(quantity: str, asked: dict[str, Any]) -> Iterator[tuple[str, np.ndarray]]:
    """Yield each mistake, with the answers that it gives."""
    for slip, changes in _slips(asked):
        yield slip, _supposing(quantity, asked, changes)
    if asked["quadratic_drag"] or asked["linear_drag"]:
        for slip, law in _DRAG_LAWS.items():
            yield slip, _under_law(quantity, asked, law)
    if "dt" in asked:
        yield from _other_loops(quantity, asked)
        return
    steps = np.r_[_STEPS, 1 / _RATES]
    for method, landing in itertools.product(pykine.METHODS, ("interpolate", "frame")):
        loop = {"dt": steps[:, None], "method": method, "landing": landing, "max_steps": 200_000}
        cure = "Use a smaller step" + ", and interpolate the last one" * (landing == "frame")
        for dt, found in zip(steps, truth(quantity, asked | loop)[0], strict=True):
            yield f"right physics is run with too large a step, of about {dt:.3g} s. {cure}", found


def _fits(
    quantity: str, asked: dict[str, Any], miss: Callable[[np.ndarray], np.ndarray]
) -> Iterator[tuple[str, np.ndarray]]:
    """Yield the best value of each constant, with the answers that it gives."""
    time = np.median(pykine.flight(**asked).time)
    guesses = {"gravity": asked["gravity"], "linear_drag": 1 / time}
    guesses["quadratic_drag"] = asked["quadratic_drag"] or 1 / (time * asked["speed"].max())
    guesses |= {name: asked[name] for name in ("lift", "scale_height") if name in asked}
    for name, value in guesses.items():
        for width in (7, 0.35, 0.02, 1e-3, 5e-5):
            values = value * np.exp(np.linspace(-width, width, 41))
            found = _supposing(quantity, asked, {name: values[:, None]})
            best = int(np.argmin(miss(found)))
            value = values[best]
        text = f"it has {name}={value:.4g}, and not {asked[name]:.4g}"
        if name == "linear_drag" and not asked[name]:
            text += f": `v *= {math.exp(-value / 60):.4g}` per frame at 60 fps is such a drag"
        yield text, found[best]


@quietly()
def cause(quantity: str, asked: dict[str, Any], answers: np.ndarray) -> str:
    if not np.isfinite(answers).all():
        return "It returns NaN or infinity."
    true, size = truth(quantity, asked)

    def miss(found: np.ndarray) -> Any:
        return np.nan_to_num(np.abs(answers - found) / size, nan=np.inf).max(axis=-1)

    allowed = _CLOSE * min(miss(true), 0.3) if answers.size >= 4 else _EXACT
    known = sorted(((miss(y), text) for text, y in _mistakes(quantity, asked)), key=lambda m: m[0])
    fitted = [(miss(y), text) for text, y in _fits(quantity, asked, miss)]
    ratio = np.median(answers / true)
    fitted.append((miss(ratio * true), f"the result is multiplied by {ratio:.4g}"))
    # A constant that is free to fit must do far better than a mistake that is not.
    if (
        answers.size >= 4
        and 3 * (best := min(fitted)[0]) + 1e-4 < known[0][0]
        and best < allowed / 3
    ):
        texts = [text for missed, text in fitted if missed < 2 * best + 1e-4]
    else:
        best, texts = known[0][0], [known[0][1]]
        if all(missed > 3 * best for missed, text in known if text not in texts):
            allowed *= _IF_UNRIVALLED
    if best <= allowed:
        nearly = f", to within {best:.1%}," if best > 1e-3 else ""
        return f"Its answers are{nearly} what one gets if {', or if '.join(texts)}."
    return _without_a_cause(asked, np.abs(answers - true) / size)


def _without_a_cause(asked: dict[str, Any], errors: np.ndarray) -> str:
    """Say what kinds of fault would give relative errors of this size."""
    time = pykine.flight(**asked).time
    worth = (errors * time).max()  # each error, as that share of its flight's time
    if "dt" in asked and worth < 3 * asked["dt"]:
        return (
            f"No known mistake gives these answers. The errors amount to at most "
            f"{worth / asked['dt']:.2g} frames. Another order of the lines in a frame would do "
            "that, as would another way of landing, or a small slip in the model."
        )
    if "dt" not in asked and worth < 0.1 * time.max():
        return (
            f"No known mistake gives these answers. The errors amount to at most {worth:.2g} s of "
            "flight. Too large a step would do that, as would a landing that is taken at a whole "
            "step, or a small slip in the model. If halving the step shrinks them, it is the step."
        )
    model = "(linear_drag + quadratic_drag*|u|)*u"
    if "lift" in asked or "scale_height" in asked:
        model = "linear_drag*u + exp(-y/scale_height)*|u|*(lift*(-uy, ux) - quadratic_drag*u)"
    return (
        f"No known mistake gives these answers. The model is a = -gravity*ey - {model}, where "
        "u = v - (wind, 0) and |u| is the whole air speed."
    )
