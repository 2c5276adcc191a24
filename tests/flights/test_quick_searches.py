"""The quick searches in lanes, held to the careful ones on seeded sweeps."""

import functools

import numpy as np
import pytest
from flights.references import log_uniform

import pykine as pk
from pykine import _core

COUNT = 1500


def solve(entry, arguments, *, careful):
    operands = _core.SIGNATURES[entry]
    out = {name: np.empty(len(arguments["wind"])) for name, role, _ in operands if role == "output"}
    options = {name: 0.0 for name, role, _ in operands if role == "option"}
    given = options | {"gravity": 9.81, "height": 0.0, "careful": careful} | arguments
    status = np.empty(len(arguments["wind"]), np.int8)
    getattr(_core, entry)(given, out, status)
    assert not status.any()
    return out


def shots(kind):
    """Return speeds, angles and air. A gale's pull on a body at rest is up to 30 times gravity."""
    random = np.random.default_rng(list(kind.encode()))
    quadratic = log_uniform(random, 1e-4, 1, COUNT) * (random.random(COUNT) < 0.85)
    linear = log_uniform(random, 1e-3, 2, COUNT) * ((random.random(COUNT) < 0.3) | (quadratic == 0))
    terminal = 2 * 9.81 / (linear + np.sqrt(linear**2 + 4 * 9.81 * quadratic))
    speed, angle = log_uniform(random, 1, 300, COUNT), random.uniform(-np.pi, np.pi, COUNT)
    wind = np.minimum(terminal, 3 * speed) * random.uniform(-0.7, 0.7, COUNT)
    if kind == "gales":
        wind *= log_uniform(random, 1, 8, COUNT)
    if kind == "steep into the wind":  # where the paths fold, and several speeds hit
        speed = np.minimum(terminal, 30) * log_uniform(random, 0.1, 60, COUNT)
        angle, wind = np.pi / 2 - log_uniform(random, 0.01, 1, COUNT), -abs(wind)
    return random, speed, angle, {"quadratic_drag": quadratic, "linear_drag": linear, "wind": wind}


@functools.cache
def questions(kind):
    random, speed, angle, air = shots(kind)
    up = pk.flight(speed, np.pi / 2, **air)
    time = up.time * log_uniform(random, 0.02, 2, COUNT)
    on_path = pk.state_at(speed, angle, t=time, **air)
    x, y = on_path.x, on_path.y
    wide = x * np.where(random.random(COUNT) < 0.3, log_uniform(random, 0.7, 2, COUNT), 1)
    ledge = random.random(COUNT) < 0.3
    height = up.apex * np.where(ledge, -random.random(COUNT), log_uniform(random, 1e-3, 9, COUNT))
    apex = np.maximum(y, 0) + np.hypot(x, y) * log_uniform(random, 0.02, 1, COUNT)
    few = {name: values[:300] for name, values in (air | {"x": x, "y": y}).items()}
    return {
        "aim": air | {"x": wide, "y": y, "speed": speed},
        "optimal_angle": air | {"speed": speed, "height": height},
        "envelope": air | {"x": wide, "speed": speed},
        "required_speed": air | {"x": x, "y": y, "angle": angle},
        "launch_to": few,
        "launch_to in time": few | {"time": time[:300]},
        "launch_with_apex": few | {"apex": apex[:300]},
    }


@functools.cache
def careful_answers(kind, name):
    return solve(name.split()[0], questions(kind)[name], careful=True)


def assert_agree(quick, careful, size, *, angles=1e-9):
    for field, expected in careful.items():
        if field in ("low", "high", "angle"):
            turned = (quick[field] - expected + np.pi) % (2 * np.pi) - np.pi
            np.testing.assert_allclose(turned, 0 * expected, atol=angles, err_msg=field)
        elif field in ("speed", "y"):
            scale = abs(expected) + (size if field == "y" else 0)
            np.testing.assert_array_equal(np.isnan(quick[field]), np.isnan(expected))
            assert not (abs(quick[field] - expected) > 1e-9 * scale).any(), field


@pytest.mark.parametrize("kind", ["breezes", "gales", "steep into the wind"])
@pytest.mark.parametrize("name", ["aim", "optimal_angle", "envelope", "required_speed"])
def test_the_quick_answer_is_the_careful_one(kind, name, width):
    arguments = questions(kind)[name]
    if kind == "gales" and width > 1:  # most go to the same careful search at every width
        arguments = {key: values[:100] for key, values in arguments.items()}
    count = len(arguments["wind"])
    careful = {field: values[:count] for field, values in careful_answers(kind, name).items()}
    # The careful search finds a flat peak by differences, and has fewer digits than the quick one.
    angles = 3e-7 if name == "optimal_angle" else 1e-9
    quick = solve(name, arguments, careful=False)
    assert_agree(quick, careful, abs(arguments.get("x", 0)), angles=angles)


def test_the_best_angle_is_where_the_range_stops_growing():
    _, speed, _, air = shots("breezes")
    angle, step = pk.optimal_angle(speed, height=1, **air), 3e-4
    ranges = pk.flight(speed, angle + step * np.arange(-2, 3)[:, None], height=1, rtol=1e-13, **air)
    slope, bend = np.array([[1, -8, 0, 8, -1], [-1, 16, -30, 16, -1]]) @ ranges.range
    assert np.quantile(abs(step * slope / bend), 0.9) < 1e-9


@pytest.mark.parametrize("margin", [1e-2, 1e-4, 1e-6, 1e-8])
def test_they_agree_up_to_the_edge_of_reach(margin):
    arguments = {name: values[:250] for name, values in questions("breezes")["envelope"].items()}
    edge = solve("envelope", arguments, careful=True)["y"]
    size = abs(edge) + abs(arguments["x"])
    for side in (1, -1):
        target = arguments | {"y": edge + side * margin * size}
        quick, careful = (solve("aim", target, careful=careful) for careful in (False, True))
        assert np.isnan(quick["low"]).all() or side < 0
        assert_agree(quick, careful, 0, angles=1e-9 + 1e-11 / np.sqrt(margin))


@pytest.mark.parametrize(
    "name", ["aim", "optimal_angle", "envelope", "required_speed", "launch_to"]
)
def test_an_answer_does_not_depend_on_its_neighbours(name):
    arguments = {key: values[:150] for key, values in questions("breezes")[name].items()}
    together = solve(name, arguments, careful=False)
    for rows in (slice(None, None, -1), slice(7, 8), slice(3, None, 11)):
        part = solve(name, {key: values[rows] for key, values in arguments.items()}, careful=False)
        for field, values in together.items():
            np.testing.assert_array_equal(part[field], values[rows])


@pytest.mark.parametrize("kind", ["breezes", "steep into the wind"])
@pytest.mark.parametrize("name", ["launch_to", "launch_to in time", "launch_with_apex"])
def test_the_quick_launch_is_the_careful_one(kind, name):
    quick = solve(name.split()[0], questions(kind)[name], careful=False)
    assert np.isfinite(quick["speed"]).mean() > 0.95
    # The least speed is flat in the angle too.
    assert_agree(
        quick, careful_answers(kind, name), 0, angles=1e-6 if name == "launch_to" else 1e-8
    )


@functools.cache
def slow_launches():
    """Return launches that fall far beyond their own size, and where linear drag takes them."""
    random = np.random.default_rng(7)
    speed, drag = log_uniform(random, 1e-5, 1, COUNT), log_uniform(random, 0.01, 2, COUNT)
    angle, time = random.uniform(-1, 1, COUNT), log_uniform(random, 0.2, 10, COUNT) / drag
    lasts = -np.expm1(-drag * time) / drag
    x, y = speed * np.cos(angle) * lasts, speed * np.sin(angle) * lasts
    return speed, drag, x, y - 9.81 * (time - lasts) / drag


def test_what_a_slow_launch_hits_is_in_its_reach():
    speed, drag, x, y = slow_launches()
    assert np.isfinite(pk.aim(x, y, speed, linear_drag=drag).low).all()
    assert (pk.envelope(x, speed, linear_drag=drag) >= y - 1e-9 * abs(y)).all()


def test_the_slowest_launch_to_a_point_far_below_arrives_when_it_says():
    speed, drag, x, y = slow_launches()
    launch = pk.launch_to(x, y, linear_drag=drag)
    lasts = -np.expm1(-drag * launch.time) / drag
    assert (launch.speed <= speed).all()
    np.testing.assert_allclose(launch.vx * lasts, x, rtol=1e-6)
    np.testing.assert_allclose(
        launch.vy * lasts - 9.81 * (launch.time - lasts) / drag, y, rtol=1e-8
    )
