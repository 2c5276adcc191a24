"""The schemes against the exact pendulum, and the figures of the Circularity post."""

import math

import mpmath
import numpy as np
import pytest
from rope.recipe_model import POST, ROUNDINGS, SCHEMES
from scipy.integrate import solve_ivp
from scipy.special import ellipj, ellipk

from pykine._posts import circularity
from pykine.pendulum import budget, damping, ideal, period, swing

PULLBACK = POST | {"scheme": "pullback"}


def test_period_and_ideal_agree_with_scipy():
    angle = np.linspace(-3, 3, 61)[:, None]
    t, k, rate = np.linspace(-5, 20, 101), np.sin(angle / 2), math.sqrt(9.81 / 2)
    np.testing.assert_allclose(period(2, angle), 4 * ellipk(k * k) / rate, rtol=1e-14)
    sn = ellipj(ellipk(k * k) - rate * t, k * k)[0]
    np.testing.assert_allclose(ideal(t, 2, angle), 2 * np.arcsin(k * sn), rtol=0, atol=1e-11)


@pytest.mark.parametrize("angle", [1e-300, 1e-9, 3.14, math.pi - 1e-9, math.pi])
def test_period_and_ideal_stay_accurate_at_both_ends(angle):
    with mpmath.workdps(80):
        k = mpmath.sin(mpmath.mpf(angle) / 2)
        assert period(1, angle, gravity=1) == pytest.approx(float(4 * mpmath.ellipk(k * k)), 1e-14)
        for t in (0.5, 7, 22, 39, 100):
            exact = float(2 * mpmath.asin(k * mpmath.ellipfun("cd", t, m=k * k).real))
            assert ideal(t, 1, angle, gravity=1) == pytest.approx(exact, rel=0, abs=1e-12 * angle)


def test_balanced_on_top_and_beyond_a_half_turn():
    assert period(1, 180, degrees=True) == math.inf
    assert ideal(5, 1, -180, degrees=True) == -180
    assert period(1, 300, degrees=True) == pytest.approx(period(1, 60, degrees=True), 1e-14)
    turned = ideal(0.7, 1, 300, degrees=True)
    assert turned == pytest.approx(360 + ideal(0.7, 1, -60, degrees=True), 1e-14)


@pytest.mark.parametrize("angle", [10, 60, 85])
def test_shake_converges_to_the_exact_period_at_second_order(angle):
    measured = damping(1, angle, dt=1 / np.array([30, 60, 120, 240]), degrees=True).period
    error = abs(measured - period(1, angle, degrees=True))
    np.testing.assert_allclose(np.log2(error[:-1] / error[1:]), 2, atol=0.05)


def test_shake_follows_ideal_at_second_order_from_half_a_frame_before():
    errors = []
    for rate in (60, 120):
        path = swing(1, 1, 4 * rate, dt=1 / rate)
        errors.append(abs(path.angle - ideal(path.t + 0.5 / rate, 1, 1)).max())
    assert math.log2(errors[0] / errors[1]) == pytest.approx(2, abs=0.05)


def test_shake_holds_its_amplitude_for_a_thousand_cycles():
    decay = damping(1, 60, cycles=1000, degrees=True)
    # A frame may miss the turning point by half a step: g sin(60) (dt/2)^2 / 2 is 0.017 degrees.
    np.testing.assert_allclose(decay.amplitude, 60, atol=0.02)
    assert decay.half_life > 1e6


def test_projection_stops_a_frictionless_pendulum_and_shake_does_not():
    rope = {"gravity": 981, "degrees": True}
    lossy, kept = (swing(300, 90, 600, scheme=s, **rope).energy for s in ("project", "shake"))
    assert lossy[0] == kept[0] == pytest.approx(981 * 300)
    assert lossy[-1] < lossy[0] / 2
    np.testing.assert_allclose(kept, kept[0], rtol=1e-3)


def test_a_slack_bob_falls_freely_and_loses_its_radial_speed_on_landing():
    path = swing(1, 150, 1500, dt=1e-3, degrees=True)
    landing = np.argmax(path.taut)
    assert path.t[landing] == pytest.approx(math.sqrt(2 * math.sqrt(3) / 9.81), abs=1e-3)
    np.testing.assert_allclose(path.energy[:landing], path.energy[0], rtol=1e-9)
    # It lands at 30 degrees after falling sqrt(3), and keeps sin(30)^2 of that fall's energy.
    left = 9.81 * (math.sqrt(3) / 4 + 1 - math.sqrt(3) / 2)
    assert path.energy[-1] == pytest.approx(left, rel=0.01)


def test_the_thread_follows_its_differential_equation_and_keeps_its_energy():
    def slope(t, s):
        r = math.hypot(s[0], s[1])
        tug = 200 * max(r - 1, 0) / r
        return [s[2], s[3], -tug * s[0], -9.81 - tug * s[1]]

    path = swing(1, 2, 20_000, dt=1e-4, scheme="spring", stiffness=200)
    start = [path.x[0], path.y[0], 0, 0]
    true = solve_ivp(slope, (0, 2.1), start, t_eval=path.t + 0.5e-4, rtol=1e-10, atol=1e-10).y
    np.testing.assert_allclose([path.x, path.y], true[:2], atol=1e-4)
    np.testing.assert_allclose(path.energy, path.energy[0], rtol=1e-4)
    assert abs(budget(1, 2, dt=1e-4, scheme="spring", stiffness=200).total) < 1e-4


@pytest.mark.parametrize(
    ("length", "rope", "expected"),
    [
        (48, {"arithmetic": "fixed"}, [46.9, 37.0, 30.6]),
        (24, {"arithmetic": "fixed", "gravity": 0.25}, [38.2, 26.4, 19.3]),
        (48, {}, [46.1, 36.9, 30.2]),
        (48, {"arithmetic": "fixed", "frac_bits": 5, "rounding": "floor"}, [31.3, 15.8, 9.7]),
        (48, {"arithmetic": "fixed", "frac_bits": 5}, [47.8, 39.2, 33.4]),
    ],
)
def test_amplitudes_of_the_post(width, length, rope, expected):
    assert damping(length, 60, cycles=3, **PULLBACK | rope).amplitude.round(1).tolist() == expected


def test_the_repair_and_the_kick():
    assert round(damping(48, 60, cycles=100, arithmetic="fixed", **POST).amplitude[-1], 1) == 59.7
    kicked = damping(48, [20, 60, 80], cycles=60, kick=0.3, arithmetic="fixed", **PULLBACK)
    np.testing.assert_allclose(kicked.amplitude[:, 30:].mean(axis=1), 57, atol=1)


def test_the_post_prints_its_figures():
    post = circularity.post()
    assert [claim.verdict for claim in post.claims[:3]] == ["partly", "fails", "holds"]
    for figure in ("46.9°, 37.0°, 30.6°", "46.1°, 36.9°, 30.2°", "59.7°", "57°", "reconstruction"):
        assert figure in " ".join(str(post).split())


def test_a_square_beyond_32_bits_follows_float64(width):
    rope = POST | {"scheme": "project"}
    fixed = swing(160, 60, 600, arithmetic="fixed", frac_bits=16, **rope)
    np.testing.assert_allclose(fixed.x, swing(160, 60, 600, **rope).x, atol=0.05)


@pytest.mark.parametrize("arithmetic", ["float64", "float32", "fixed"])
@pytest.mark.parametrize("scheme", SCHEMES)
def test_damping_summarises_the_swing(width, scheme, arithmetic):
    rope = POST | {"scheme": scheme, "arithmetic": arithmetic, "kick": 0.05}
    rope["stiffness"] = 0.5 if scheme == "spring" else None
    path, decay = swing(48, -50, 1000, **rope), damping(48, -50, cycles=5, **rope)
    at = np.flatnonzero(path.crossed)
    assert len(at) == path.crossings
    widest = [-path.angle[at[2 * k + 1] : at[2 * k + 2]].min() for k in range(5)]
    np.testing.assert_allclose(decay.amplitude, widest, rtol=1e-6)
    times = at - path.x[at] / (path.x[at] - path.x[at - 1])
    assert decay.period == pytest.approx((times[10] - times[0]) / 5, rel=1e-12)


def test_half_life_is_interpolated_or_extrapolated():
    full, short = (damping(48, 60, cycles=n, **PULLBACK) for n in (10, 2))
    logs = -np.log([60, *full.amplitude])
    assert full.half_life == pytest.approx(np.interp(-np.log(30), logs, range(11)))
    assert short.half_life == pytest.approx(2 / math.log2(60 / short.amplitude[-1]))
    assert damping(48, 20, kick=0.3, **PULLBACK).half_life == math.inf


def test_a_push_from_the_bottom_counts_as_the_angle_it_reaches():
    decay = damping(1, 0, velocity=(math.sqrt(9.81), 0), dt=1e-3, degrees=True)
    assert decay.initial_amplitude == pytest.approx(60)
    np.testing.assert_allclose(decay.amplitude, 60, atol=0.01)


def test_a_bob_that_stops_has_no_amplitude(width):
    hanging = damping(1, 0)
    assert not hanging.amplitude.any()
    assert np.isnan([hanging.half_life, hanging.period, budget(1, 0).total]).all()

    rope = POST | {"scheme": "project", "arithmetic": "fixed", "frac_bits": 4, "rounding": "floor"}
    completed = (swing(48, 60, 20_000, **rope).crossings - 1) // 2
    amplitude = damping(48, 60, cycles=50, **rope).amplitude
    assert completed < 50
    assert (amplitude > 0).tolist() == [True] * completed + [False] * (50 - completed)
    assert budget(48, 60, cycles=50, **rope).total == 1


@pytest.mark.filterwarnings("ignore:.*256 pulls")
@pytest.mark.parametrize("rounding", ROUNDINGS)
@pytest.mark.parametrize("scheme", ["pullback", "project"])
def test_a_coasting_bob_is_not_taken_for_a_stopped_one(scheme, rounding):
    rope = POST | {"scheme": scheme, "arithmetic": "fixed", "rounding": rounding}
    rope["frac_bits"] = np.arange(4, 10)
    path = swing(48, 60, 100_000, **rope)
    departures = np.count_nonzero((path.x[:, :-1] > 0) & (path.x[:, 1:] <= 0), axis=1)
    completed = np.minimum(departures - 1, (path.crossings - 1) // 2)
    swinging = np.count_nonzero(damping(48, 60, cycles=25, **rope).amplitude, axis=1)
    assert swinging.tolist() == np.clip(completed, 0, 25).tolist()


def test_touching_the_bottom_does_not_swap_the_sides(width):
    rope = PULLBACK | {"arithmetic": "fixed", "rounding": "floor", "frac_bits": 5}
    path, decay = swing(48, 60, 20_000, **rope), damping(48, 60, cycles=20, **rope)
    came_from = np.sign(path.x[np.flatnonzero(path.crossed) - 1])
    assert (np.diff(came_from) == 0).any()
    departures = np.flatnonzero((path.x[:-1] > 0) & (path.x[1:] <= 0)) + 1
    widest = [part.max() for part in np.split(path.angle, departures)[1:-1]]
    np.testing.assert_allclose(decay.amplitude, [*widest, *[0] * 20][:20])


def test_budget_splits_the_loss():
    fixed = PULLBACK | {"arithmetic": "fixed", "frac_bits": np.tile([5, 8, 22], 100)}
    kept = [
        (1 - np.cos(np.radians(damping(48, 60, cycles=3, **rope).amplitude[..., -1]))) / 0.5
        for rope in (PULLBACK, fixed)
    ]
    lost = budget(48, 60, **fixed)
    np.testing.assert_allclose(lost.scheme, 1 - kept[0], atol=1e-12)
    np.testing.assert_allclose(lost.rounding, kept[0] - kept[1], atol=1e-12)
    np.testing.assert_allclose(lost.total, lost.scheme + lost.rounding, atol=1e-15)
    assert budget(48, 60, **PULLBACK).rounding == 0


def test_budget_counts_the_speed_of_a_bob_that_loops_the_loop():
    assert abs(budget(1, 0, velocity=(9, 0), dt=1e-3).total) < 1e-3
