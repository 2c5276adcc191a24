"""True flights meet their rtol, against SciPy, mpmath and closed forms."""

import functools

import mpmath as mp
import numpy as np
import pytest
from flights.references import (
    FIELDS,
    bernoulli_flight,
    element,
    log_uniform,
    relative_error,
    scipy_flight,
    scipy_path,
    wide_batch,
)
from pytest import approx

import pykine as pk


@functools.cache
def sweep():
    batch = wide_batch(seed=1, count=150)
    flights = [scipy_flight(**element(batch, i)) for i in range(150)]
    return batch, {name: np.array([flight[name] for flight in flights]) for name in FIELDS}


@pytest.mark.parametrize("rtol", [1e-3, 1e-6, 1e-9, 1e-11])
def test_sweep_against_scipy(rtol, width):
    batch, reference = sweep()
    assert relative_error(pk.flight(**batch, rtol=rtol), reference) <= rtol


@pytest.mark.parametrize(
    ("speed", "angle", "drag"),
    [(0.1, 0.7, 5), (30, 1.57, 0.02), (30, 1.55, 1e-4), (1000, 0.01, 0.1), (1000, 1.5, 1e-3)],
)
def test_against_mpmath(speed, angle, drag):
    reference = bernoulli_flight(speed, angle, drag)
    for rtol in (1e-9, 1e-12):
        assert (
            relative_error(pk.flight(speed, angle, quadratic_drag=drag, rtol=rtol), reference)
            <= rtol
        )


@pytest.mark.parametrize("rtol", [1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11])
def test_a_large_sweep_agrees_with_the_tightest_tolerance(rtol):
    batch = wide_batch(seed=2, count=20_000)
    assert (
        relative_error(pk.flight(**batch, rtol=rtol), vars(pk.flight(**batch, rtol=1e-13))) <= rtol
    )


def test_vertical_shots_match_the_closed_form():
    random = np.random.default_rng(3)
    speed, drag = log_uniform(random, 0.1, 1000, 3000), log_uniform(random, 1e-7, 10, 3000)
    terminal = np.sqrt(9.81 / drag)
    ratio = speed / terminal
    shot = pk.flight(speed, 90, degrees=True, quadratic_drag=drag)
    assert shot.apex == approx(np.log1p(ratio**2) / (2 * drag), rel=1e-9, abs=0)
    assert shot.time == approx(
        terminal / 9.81 * (np.arctan(ratio) + np.arcsinh(ratio)), rel=1e-9, abs=0
    )
    assert (shot.range == 0).all()


@pytest.mark.parametrize("height", [1e3, 1e9, 1e30])
@pytest.mark.parametrize("drag", [0.01, 1e6])
def test_terminal_fall_takes_no_longer_for_being_stiff(height, drag):
    time = mp.acosh(mp.exp(mp.mpf(drag) * height)) / mp.sqrt(9.81 * drag)
    drop = pk.flight(0, 0, height=height, quadratic_drag=drag)
    assert drop.time == approx(float(time), rel=1e-9)


def test_vacuum_is_right_to_a_few_ulps(width):
    random = np.random.default_rng(4)
    angles = np.concatenate([random.uniform(-np.pi, np.pi, 300), np.arange(-4, 5) * np.pi / 2])
    speeds, heights = log_uniform(random, 1e-3, 1e3, (2, len(angles)))
    flights = pk.flight(speeds, angles, height=heights)
    with mp.workdps(40):
        for i, (v, a, h) in enumerate(zip(map(mp.mpf, speeds), angles, heights, strict=True)):
            vx, vy, g = v * mp.cos(a), v * mp.sin(a), mp.mpf(9.81)
            fall, up = mp.sqrt(vy**2 + 2 * g * h), max(vy, 0)
            t = (vy + fall) / g
            exact = (
                t,
                vx * t,
                h + up**2 / (2 * g),
                up / g,
                mp.hypot(vx, fall),
                mp.atan2(-fall, vx),
            )
            found = [getattr(flights, name)[i] for name in FIELDS]
            assert found == approx([float(value) for value in exact], rel=1.2e-15, abs=0)


@pytest.mark.parametrize("angle", [30 + 360 * 200, 30 + 360 * 1e9, -330])
def test_whole_turns_change_nothing(angle):
    assert pk.flight(20, angle, degrees=True).range == approx(
        pk.flight(20, np.pi / 6).range, rel=1e-15
    )


@pytest.mark.parametrize("drag", [1e-300, 1e-12, 1e-3, 0.7, 1e4])
def test_linear_drag_is_its_closed_form(drag):
    with mp.workdps(700):
        c, t = mp.mpf(drag), mp.mpf(2)
        coast = -mp.expm1(-c * t) / c
        exact = [3 * t + (10 - 3) * coast, 20 * coast - mp.mpf(9.81) * (t - coast) / c]
    state = pk.state_at(velocity=(10, 20), t=2, linear_drag=drag, wind=3)
    assert [state.x, state.y] == approx([float(value) for value in exact], rel=1e-14, abs=0)


@pytest.mark.parametrize("i", range(12))
def test_trajectory_and_state_at_follow_scipy(i, width):
    launch = element(sweep()[0], i) | {"quadratic_drag": 0.003 * (i + 1)}
    path = pk.trajectory(**launch, samples=37)
    air = {name: launch[name] for name in ("quadratic_drag", "linear_drag", "wind")}
    velocity = pk.launch_velocity(launch["speed"], launch["angle"])
    step = path.t[-1] / 50
    x, y, vx, vy = scipy_path(
        *velocity, launch["height"], path.t[-1], t_eval=path.t, max_step=step, **air
    ).y
    size, pace = max(abs(x).max(), y.max()), np.hypot(vx, vy).max()
    for found in (path, pk.state_at(**launch, t=path.t)):
        assert np.hypot(found.x - x, found.y - y).max() <= 1e-9 * size
        assert np.hypot(found.vx - vx, found.vy - vy).max() <= 1e-9 * pace
