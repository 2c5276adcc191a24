"""`state_at` with dt, against the frames of `step` joined by straight lines."""

import numpy as np
import pytest
from pytest import approx

import pykine as pk

AIRS = [
    {},
    {"linear_drag": 0.4},
    {"quadratic_drag": 0.05, "wind": -6},
    {"quadratic_drag": 0.02, "scale_height": 40},
    {"quadratic_drag": 0.02, "lift": 0.04, "wind": 2},
]
DT, COUNT = 1 / 32, 90


def launches():
    random = np.random.default_rng(3)
    return random.uniform(-30, 30, COUNT), random.uniform(-15, 30, COUNT)


def frames_of(method, air, frames=700):
    """Return t, x, y, vx and vy, each with a row per launch."""
    rows = [(np.zeros(COUNT), np.full(COUNT, 2.0), *launches())]
    for _ in range(frames):
        rows.append(pk.step(*rows[-1], DT, method=method, **air))
    return np.broadcast_arrays(np.arange(frames + 1) * DT, *np.transpose(rows, (1, 2, 0)))


def first_crossing(path, gap):
    crosses = (gap[:, :-1] >= 0) & (gap[:, 1:] <= 0)
    rows, n = np.arange(COUNT), crosses.argmax(axis=1)
    share = gap[rows, n] / np.where(crosses.any(axis=1), gap[rows, n] - gap[rows, n + 1], np.nan)
    return np.array([f[rows, n] + share * (f[rows, n + 1] - f[rows, n]) for f in path])


@pytest.mark.parametrize("air", AIRS, ids=str)
@pytest.mark.parametrize("method", ["explicit_euler", "semi_implicit_euler", "rk4"])
def test_the_path_is_the_lines_between_the_frames(method, air):
    t, x, y, *_ = path = frames_of(method, air)
    targets = np.random.default_rng(4).uniform(-15, 15, (COUNT, 1))
    for goal, gap in [
        ({"t": abs(targets[:, 0])}, abs(targets) - t),
        ({"x": targets[:, 0]}, np.sign(targets) * (targets - x)),
        ({"y": targets[:, 0]}, y - targets),
        ({"y": targets[:, 0], "rising": True}, targets - y),
    ]:
        state = pk.state_at(velocity=launches(), height=2, dt=DT, method=method, **goal, **air)
        found = np.array(list(vars(state).values()))
        found[:, state.t > t.max()] = np.nan
        assert np.isfinite(found[0]).sum() > 10
        assert found == approx(first_crossing(path, gap), rel=1e-12, abs=1e-12, nan_ok=True)


@pytest.mark.parametrize("method", pk.METHODS)
def test_it_has_the_bits_of_the_frames_and_of_an_interpolated_landing(method):
    shot = {"velocity": launches(), "height": 2, "dt": DT, "method": method, **AIRS[2]}
    state = pk.state_at(**shot, t=7 * DT)
    assert np.array_equal(
        list(vars(state).values()), np.array(frames_of(method, AIRS[2], 7))[..., 7]
    )
    state, flight = pk.state_at(**shot, y=0), pk.flight(**shot, landing="interpolate")
    assert np.array_equal([state.t, state.x], [flight.time, flight.range])


def test_the_launch_counts():
    for goal in ({"t": 0}, {"x": 0}, {"y": 1, "rising": True}):
        assert pk.state_at(velocity=(3, 4), height=1, dt=DT, **goal) == pk.State(0, 0, 1, 3, 4)
    assert pk.state_at(velocity=(3, -4), y=0, dt=DT).t == 0
    assert np.isnan(
        pk.state_at(velocity=(3, 0), y=0, rising=True, dt=DT, method="explicit_euler").t
    )


@pytest.mark.parametrize("goal", ["x", "y"])
def test_a_body_that_coasts_to_a_halt_never_gets_there(goal):
    state = pk.state_at(
        velocity=(5, 5), gravity=0, linear_drag=0.5, dt=DT, **{goal: [9, 11]}, rising=goal == "y"
    )
    assert np.isnan(state.t).tolist() == [False, True]
    assert np.isnan(pk.state_at(velocity=(5, 0), gravity=0, dt=DT, **{goal: -1}).t)


def test_failures_are_warned_of():
    with pytest.warns(pk.SimulationWarning, match="1 of 2 elements.*max_steps"):
        assert np.isnan(pk.state_at(9, 1, t=[1, 1.01], dt=DT, max_steps=32).x).tolist() == [0, 1]
    for goal in ("t", "x", "y"):
        with pytest.warns(pk.SimulationWarning, match="max_steps"):
            pk.state_at(9, 1, height=9, dt=1e-15, max_steps=10**12, **{goal: 1})
    with pytest.warns(pk.SimulationWarning, match="diverged"):
        assert np.isnan(pk.state_at(9, 1, t=1, linear_drag=100, dt=DT).x)
    with pytest.warns(pk.SimulationWarning, match="reverses the motion"):
        assert pk.state_at(9, 1, t=DT, linear_drag=40, dt=DT).x < 0


def test_idle_options_are_refused():
    with pytest.raises(ValueError, match="without dt"):
        pk.state_at(9, 1, t=1, method="rk4")
    with pytest.raises(ValueError, match="with dt"):
        pk.state_at(9, 1, t=1, dt=DT, rtol=1e-6)
