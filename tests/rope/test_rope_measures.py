"""`damping` and `budget` against the whole path: on springs, and for bobs that go over the top."""

import numpy as np
import pytest

import pykine as pk
from pykine.pendulum import budget, damping, swing


@pytest.mark.parametrize("arithmetic", ["float64", "float32"])
def test_a_springs_wobble_is_not_a_gain(arithmetic, width):
    spring = {"scheme": "spring", "stiffness": 3000, "arithmetic": arithmetic}
    lost = [budget(1, 0.01, cycles=n, **spring).total for n in range(1, 13)]
    assert np.abs(lost).max() < 0.01
    assert abs(np.mean(lost)) < 0.003


@pytest.mark.parametrize("cycles", [1, 4, 9])
def test_a_springs_budget_is_the_drift_of_its_mean_energy(cycles):
    rng, count = np.random.default_rng(cycles), 200
    length, angle = rng.uniform(0.5, 2, count), 10 ** rng.uniform(-2.5, 0, count)
    spring = {"scheme": "spring", "stiffness": 10 ** rng.uniform(2.3, 3.5, count)}
    path, drift = swing(length, angle, 2200, **spring), []
    for energy, crossed in zip(path.energy, path.crossed, strict=True):
        at = np.flatnonzero(crossed)
        last = energy[at[2 * cycles - 1] : at[2 * cycles]]
        drift.append(1 - last.mean() / energy[: at[1] - at[0]].mean())
    # The textbook's energy overrates the bounce, so the two differ where that really changes.
    lost = budget(length, angle, cycles=cycles, **spring).total
    np.testing.assert_allclose(lost, drift, atol=0.02, rtol=0.2)
    assert np.median(abs(lost - drift)) < 1e-3


def test_a_springs_real_gain_is_still_reported():
    spring = {"scheme": "spring", "stiffness": 500, "kick": 0.05}
    path = swing(1, 0.3, 600, **spring)
    at = np.flatnonzero(path.crossed)
    gain = path.energy[at[5] + 1 : at[6]].mean() / path.energy[0] - 1
    assert gain > 0.5
    assert budget(1, 0.3, cycles=3, **spring).total == pytest.approx(-gain, rel=0.01)


@pytest.mark.parametrize("angle", [-90, 30, 90])
def test_the_half_step_in_a_throws_energy_is_not_a_gain(angle):
    along = 9 * np.cos(np.radians(angle)), 9 * np.sin(np.radians(angle))
    path = swing(1, angle, 400, velocity=along, degrees=True)
    drift = 1 - path.energy[np.flatnonzero(path.crossed)[6]] / path.energy[0]
    assert budget(1, angle, velocity=along, degrees=True).total == pytest.approx(drift, abs=1e-9)


@pytest.mark.parametrize("call", [damping, budget])
def test_a_swing_that_cannot_fit_in_max_steps_is_refused_at_once(call):
    with pytest.warns(pk.SimulationWarning, match="max_steps"):
        call(1, 1, dt=1e-14, max_steps=10**12)


def test_a_batch_longer_than_the_queue_mixes_doubles_and_integers():
    bits = np.where(np.arange(9000) % 7 == 0, 22, 8)
    rope = {"gravity": 0.125, "dt": 1, "arithmetic": "fixed", "cycles": 1}
    with pk.set_workers(1):
        periods = damping(48, 1, frac_bits=bits, **rope).period
    expected = {n: damping(48, 1, frac_bits=n, **rope).period for n in (8, 22)}
    np.testing.assert_array_equal(periods, np.where(bits == 8, expected[8], expected[22]))


@pytest.mark.parametrize("speed", [8, -8])
def test_a_bob_that_goes_round_has_no_half_life_and_no_period(speed, width):
    decay = damping(1, 0, velocity=(speed, 0), cycles=3, degrees=True)
    assert np.isnan([decay.half_life, decay.period]).all()
    assert decay.amplitude.tolist() == [180, 180, 180]


def cycles_of(x, angle, crossed, count):
    """Each cycle's amplitude and, if it swung out and back, its frames: from the path alone."""
    at = np.flatnonzero(crossed)
    came_from = np.sign(x[at - 1]) * np.sign(x[0])  # 1 is the release side
    times = at - x[at] / (x[at] - x[at - 1])
    turned = np.r_[came_from[0] < 0, came_from[1:] == came_from[:-1]]
    amplitudes, frames, start = [], [], 0
    for n in range(1, len(at)):
        if n - start >= 2 if turned[n] else came_from[n] > 0:
            amplitudes.append(np.pi if turned[n] else abs(angle[at[n - 1] : at[n]]).max())
            if n - start == 2 and not turned[start + 1 : n + 1].any():
                frames.append(times[n] - times[start])
            start = n
        if len(amplitudes) == count:
            return amplitudes, frames, turned[: n + 1].sum()
    raise AssertionError("the path is too short")


@pytest.mark.parametrize(
    "rope",
    [
        {"scheme": "project"},
        {"scheme": "shake"},
        {"scheme": "shake", "kick": 0.4},
        {"scheme": "spring", "stiffness": 200},
        {"scheme": "project", "arithmetic": "fixed", "frac_bits": 20},
    ],
)
def test_after_going_over_the_top_cycles_end_on_the_release_side(rope, width):
    rng, count = np.random.default_rng(7), 100
    angle, speed = rng.uniform(-3, 3, count), rng.uniform(-9, 9, count)
    rope = rope | {"velocity": (speed * np.cos(angle), speed * np.sin(angle))}
    path, decay = swing(1, angle, 2000, **rope), damping(1, angle, cycles=6, **rope)
    odd_turns = 0
    for i, one in enumerate(zip(path.x, path.angle, path.crossed, strict=True)):
        amplitudes, frames, turns = cycles_of(*one, 6)
        np.testing.assert_allclose(decay.amplitude[i], amplitudes, rtol=1e-9)
        np.testing.assert_allclose(60 * decay.period[i], np.mean(frames or np.nan), rtol=1e-9)
        odd_turns += turns % 2
    assert odd_turns >= 10
