"""Frame loops against plain Python, and the long-jump post's figures."""

import numpy as np
import pytest
from frames import plain_loops
from pytest import approx

import pykine as pk

each_method = pytest.mark.parametrize("method", pk.METHODS)
JUMP = {"speed": 9, "angle": 20, "degrees": True}
random = np.random.default_rng(6)
BATCH = {
    "speed": random.uniform(1, 25, 70),
    "angle": random.uniform(0.01, 3.1, 70),
    "height": random.uniform(0, 3, 70) * (random.random(70) < 0.6),
    "dt": random.uniform(0.01, 0.1, 70),
    "quadratic_drag": random.uniform(0, 0.05, 70) * (random.random(70) < 0.8),
    "linear_drag": random.uniform(0, 0.2, 70) * (random.random(70) < 0.5),
    "wind": random.uniform(-5, 5, 70),
}
ELEMENTS = [{name: float(values[i]) for name, values in BATCH.items()} for i in range(70)]


@each_method
def test_every_frame_equals_a_plain_loop_bit_for_bit(method, width):
    flights = pk.flight(**BATCH, method=method, landing="frame")
    paths = pk.trajectory(**BATCH, method=method, landing="frame")
    states = np.stack([paths.x, paths.y, paths.vx, paths.vy], axis=-1)
    assert paths.t.shape == (70, flights.frames.max() + 1)
    for i, launch in enumerate(ELEMENTS):
        expected, dt = np.array(plain_loops.frames(**launch, method=method)), launch["dt"]
        count, top = len(expected), expected[:, 1].argmax()
        assert np.array_equal(states[i, :count], expected)
        assert np.array_equal(paths.t[i, :count], np.arange(count) * dt)
        assert np.isnan(states[i, count:]).all()
        assert (flights.frames[i], flights.time[i]) == (count - 1, (count - 1) * dt)
        assert flights.range[i] == expected[-1, 0]
        assert (flights.apex[i], flights.apex_time[i]) == (expected[top, 1], top * dt)


@each_method
def test_step_equals_a_plain_step_bit_for_bit(method, width):
    state = np.random.default_rng(7).normal(0, 10, (4, 9))
    air = {"gravity": -3.0, "quadratic_drag": 0.02, "linear_drag": 0.1, "wind": 2.0}
    expected = [plain_loops.step(tuple(column), 0.05, method, air) for column in state.T.tolist()]
    assert np.array_equal(np.transpose(pk.step(*state, 0.05, method=method, **air)), expected)


@each_method
def test_the_other_landing_rules(method):
    cut, refined, foreseen = (
        pk.flight(**BATCH, method=method, landing=rule)
        for rule in ("interpolate", "refine", "lookahead")
    )
    for i, launch in enumerate(ELEMENTS):
        *earlier, before, after = plain_loops.frames(**launch, method=method)
        share, dt = before[1] / (before[1] - after[1]), launch["dt"]
        assert cut.time[i] == approx((len(earlier) + share) * dt, rel=1e-14)
        assert cut.range[i] == approx(before[0] + share * (after[0] - before[0]), rel=1e-14)

        air = {name: launch[name] for name in ("quadratic_drag", "linear_drag", "wind")}
        end = plain_loops.step(before, refined.time[i] - len(earlier) * dt, method, air)
        assert refined.time[i] > 0
        assert end[:2] == approx((refined.range[i], 0), abs=1e-12)

        expected = plain_loops.look_ahead(**launch, method=method)
        assert (foreseen.time[i], foreseen.range[i]) == approx(expected, rel=1e-13)


@each_method
def test_refining_keeps_the_order(method):
    shot = {"speed": 30, "angle": 0.9, "height": 1, "quadratic_drag": 0.02, "wind": -3}
    dt = np.geomspace(0.002, 0.016, 12)
    errors = abs(
        pk.flight(**shot, dt=dt, method=method).range - pk.flight(**shot, rtol=1e-13).range
    )
    assert np.polyfit(np.log(dt), np.log(errors), 1)[0] == approx(pk.METHODS[method].order, abs=0.1)


@pytest.mark.parametrize("landing", ["refine", "interpolate", "frame", "lookahead"])
def test_a_path_ends_where_its_flight_does(landing):
    flights, paths = pk.flight(**BATCH, landing=landing), pk.trajectory(**BATCH, landing=landing)
    last = np.arange(70), flights.frames
    assert np.array_equal(paths.x[last], flights.range)
    assert np.array_equal(paths.t[last], flights.time)
    assert (paths.y[last] <= 0).all() if landing == "frame" else (paths.y[last] == 0).all()


def test_the_long_jump_posts_landings():
    assert round(pk.flight(**JUMP).range, 5) == 5.30742
    rules = {"frame": 5.07434, "interpolate": 5.02316, "lookahead": 5.03932}
    assert {r: round(pk.flight(**JUMP, dt=1 / 30, landing=r).range, 5) for r in rules} == rules
    assert round(pk.flight(**JUMP, dt=1 / 240, landing="lookahead").range, 5) == 5.27233
    exact = pk.flight(**JUMP, dt=[1 / 240, 1 / 30, 0.5, 7], method="verlet").range
    assert exact == approx(pk.flight(**JUMP).range, rel=1e-13)


@pytest.mark.parametrize(("method", "sign"), [("explicit_euler", 1), ("semi_implicit_euler", -1)])
def test_each_euler_step_changes_the_energy_by_the_same_amount(method, sign):
    path = pk.trajectory(**JUMP, dt=1 / 60, method=method, landing="frame")
    energy = 9.81 * path.y + (path.vx**2 + path.vy**2) / 2
    assert np.diff(energy) == approx(sign * (9.81 / 60) ** 2 / 2)


def test_a_frame_loop_lands_on_a_ledge():
    expected = plain_loops.frames(20, 1, -5, 0.01, "rk4")
    flight = pk.flight(20, 1, height=-5, dt=0.01, method="rk4", landing="frame")
    assert (flight.frames, flight.range) == (len(expected) - 1, expected[-1][0])


def test_max_steps_is_exact_and_warns_once():
    frames = pk.flight(**JUMP, dt=1e-4).frames
    assert pk.flight(**JUMP, dt=1e-4, max_steps=frames).frames == frames
    for call in (pk.flight, pk.trajectory):
        with pytest.warns(pk.SimulationWarning, match="2 of 3 .*raise max_steps") as caught:
            result = call(**JUMP, dt=[1e-4, 1e-2, 1e-30], max_steps=frames - 1)
        assert len(caught) == 1
    assert np.isnan(result.x[:, 0]).tolist() == [True, False, True]


@each_method
def test_an_unstable_loop_is_reported(method):
    with pytest.warns(pk.SimulationWarning, match="1 of 2 .*diverged.*smaller dt"):
        flights = pk.flight(100, 0.8, quadratic_drag=[10, 1e-3], dt=0.5, method=method)
    assert (np.isnan(flights.range).tolist(), flights.frames[0]) == ([True, False], -1)


@pytest.mark.parametrize("method", ["midpoint", "heun", "verlet"])
def test_the_apex_is_the_highest_frame_even_after_a_dip(method, width):
    launch = {"speed": 9.7, "angle": 0.74, "height": 5, "dt": 0.255, "method": method}
    air = {"quadratic_drag": 0.816, "linear_drag": 0.218, "wind": 10.85}
    heights = [y for _, y, _, _ in plain_loops.frames(**launch, **air)]
    assert heights[1] < heights[0] < max(heights)
    flight = pk.flight(**launch, **air)
    assert (flight.apex, flight.apex_time) == (max(heights), np.argmax(heights) * 0.255)
