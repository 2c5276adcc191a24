"""Searches against brute force, where they are hardest: between teeth, and past a first answer."""

import numpy as np
import pytest
from hurdles.hurdle_reference import run_race

import pykine as pk
from pykine import hurdles


@pytest.mark.filterwarnings("ignore::pykine.SimulationWarning")
@pytest.mark.parametrize("method", ["semi_implicit_euler", "explicit_euler", "heun"])
@pytest.mark.parametrize(("dt", "collision"), [(0.2, "frame"), (0.1, "frame"), (0.2, "swept")])
def test_min_jump_speed_misses_no_jump_in_long_frames(dt, collision, method):
    rng, count = np.random.default_rng(1), 2000
    speed, jump, drag, wind, linear = rng.uniform(
        [[0.1], [4], [0], [-12], [-0.5]], [[0.69 / dt], [14], [0.2], [10], [0.5]], (5, count)
    )
    rules = {"dt": dt, "collision": collision, "method": method, "wind": wind}
    rules |= {"quadratic_drag": drag * rng.choice([0, 0.01, 1, 1], count)}
    rules |= {"linear_drag": np.maximum(linear, 0)}
    known = np.nan_to_num(hurdles.window(speed, jump, **rules).width)
    wanted = known * rng.choice([1, 0.999, 0.5, 0], count)
    least = hurdles.min_jump_speed(speed, width=wanted, **rules)

    def is_enough(jump_speed):
        window = hurdles.window(speed, jump_speed, **rules)
        return window.far - window.near >= wanted

    assert (known > 0).sum() > 500
    assert (least <= jump * (1 + 1e-9))[known > 0].all()
    np.testing.assert_array_equal(is_enough(least), np.isfinite(least))
    softer = np.nan_to_num(least, nan=30) * np.linspace(0.1, 1 - 1e-7, 300)[:, None]
    assert not is_enough(softer).any()


def stretches(live, jump_speed):
    found, after = [], None
    while zone := live.takeoff_zone(jump_speed, after=after):
        found.append((zone.first, zone.last))
        after = zone.last
    return found


def test_a_long_jump_has_a_second_zone():
    assert hurdles.LiveRace().takeoff_zone(8)[:2] == (96, 146)
    assert stretches(hurdles.LiveRace(), 8) == [(96, 146), (161, 169)]


def test_the_zones_together_are_all_the_frames_that_clear():
    rng, split = np.random.default_rng(2), 0
    for _ in range(25):
        course = hurdles.Course(60, 7 + rng.uniform(2.5, 5) * np.arange(3), 0.6)
        runner = {"dt": 1 / 20, "max_speed": rng.uniform(5, 9), "acceleration": 6}
        runner |= {"quadratic_drag": rng.choice([0, 0.02])}
        jump, clean = rng.uniform(5, 10), []
        for frame in range(50):
            race = run_race(course, [(frame, jump)], **runner)
            down = [n for n, s in enumerate(race.states) if n > frame and s[1] == 0]
            if down and down[0] < race.frames + race.finished and race.states[down[0]][0] > 7.1:
                clean.append(frame)
        found = stretches(hurdles.LiveRace(course, **runner), jump)
        assert [n for first, last in found for n in range(first, last + 1)] == clean
        split += len(found) > 1
    assert split >= 5


def test_a_zone_whose_jumps_diverge_or_overshoot_says_so():
    with pytest.warns(pk.SimulationWarning, match="diverged, giving None"):
        assert hurdles.LiveRace(quadratic_drag=500).takeoff_zone(5) is None
    with pytest.warns(pk.SimulationWarning, match="too long for the drag"):
        hurdles.LiveRace(linear_drag=90).takeoff_zone(5)
