"""Races against a plain Python loop, bit for bit, however they are run."""

import pickle

import numpy as np
import pytest
from hurdles.hurdle_reference import apex_policy, run_race

import pykine as pk
from pykine import hurdles

SHORT = hurdles.Course(32, [8, 16, 24], 0.8)
FIELDS = ("finished", "cleared", "hit_index", "frames", "x")


def entrants(count, seed=0):
    """Runners that finish, hit, and are blown about. Half of them have no drag."""
    rng = np.random.default_rng(seed)
    return {
        "max_speed": 4 + 7 * rng.random(count),
        "acceleration": 2 + 8 * rng.random(count),
        "body_width": 0.4 + 0.3 * rng.random(count),
        "dt": 0.015 + 0.025 * rng.random(count),
        "quadratic_drag": np.maximum(0.1 * rng.random(count) - 0.05, 0),
        "wind": 20 * rng.random(count) - 6,
    }


def element(numbers, i):
    return {name: float(values[i]) for name, values in numbers.items()}


def apex_function(state):
    return apex_policy(9.81, SHORT.hurdle_height)(state.distance, state.vx)


@pytest.mark.parametrize("schedule", [None, [(25, 6.0), (30, 9.0), (75, 5.5), (125, 6.0)]])
@pytest.mark.parametrize("collision", ["swept", "frame"])
@pytest.mark.parametrize("method", pk.METHODS)
def test_a_batch_has_the_bits_of_a_plain_loop(method, collision, schedule, width):
    numbers, rules = entrants(19), {"method": method, "collision": collision}
    races = hurdles.race(SHORT, schedule or "apex", **numbers, **rules)
    assert len(set(races.hit_index)) > 1
    for i in range(19):
        expected = run_race(SHORT, schedule, **element(numbers, i), **rules)
        assert tuple(getattr(races, name)[i] for name in FIELDS) == expected[:5]
    np.testing.assert_array_equal(races.time, races.frames * numbers["dt"])


@pytest.mark.parametrize("method", pk.METHODS)
def test_one_race_has_the_path_and_jumps_of_a_plain_loop(method):
    for i in range(6):
        numbers = element(entrants(6, seed=1), i) | {"linear_drag": 0.1, "method": method}
        race, expected = hurdles.race(SHORT, **numbers), run_race(SHORT, **numbers)
        path = race.path
        np.testing.assert_array_equal(np.c_[path.x, path.y, path.vx, path.vy], expected.states)
        assert race.jumps == expected.jumps
        assert hurdles.race(SHORT, race.jumps[::-1], **numbers) == race


def test_a_function_policy_broadcasts_and_matches_the_built_in_one():
    numbers = entrants(30)
    assert hurdles.race(SHORT, apex_function, **numbers) == hurdles.race(SHORT, "apex", **numbers)
    grid = {"max_speed": [[6], [12]], "dt": [0.01, 0.02, 0.03]}
    assert hurdles.race(SHORT, apex_function, **grid) == hurdles.race(SHORT, "apex", **grid)


def test_a_function_is_asked_once_in_each_grounded_frame():
    asked = []

    def policy(state):
        asked.append(state)
        return apex_function(state)

    race = pickle.loads(pickle.dumps(hurdles.race(SHORT, policy, max_speed=7)))
    assert race.jumps == run_race(SHORT, max_speed=7).jumps
    frames = [state.frame for state in asked]
    assert frames == np.flatnonzero(race.path.y[:-1] == 0).tolist()
    assert [state.x for state in asked] == race.path.x[frames].tolist()
    assert asked[0].vx == 3 / 60
    assert asked[-1].distance == np.inf


def test_a_functions_own_error_gets_through():
    with pytest.raises(ZeroDivisionError):
        hurdles.race(policy=lambda state: 1 / state.frame)


@pytest.mark.parametrize("chunk", [1, 7, 10**9])
@pytest.mark.parametrize("policy", ["apex", apex_function, [(105, 5.0), (110, 5.0), (170, 5.0)]])
def test_a_live_race_is_the_same_race(policy, chunk):
    numbers = {"max_speed": 7, "quadratic_drag": 0.01, "method": "heun"}
    race, live = hurdles.race(SHORT, policy, **numbers), hurdles.LiveRace(SHORT, policy, **numbers)
    while not live.state.over:
        expected_frame = min(live.state.frame + chunk, race.frames)
        state = live.advance(chunk)
        assert state.frame == expected_frame
        assert (state.x, state.y) == (race.path.x[state.frame], race.path.y[state.frame])
    assert live.advance(5, jump_speed=5) == state
    assert live.result() == race
    assert live.result().jumps == race.jumps


def test_a_jump_by_hand_counts_only_on_the_ground():
    live = hurdles.LiveRace(SHORT)
    live.advance(10)
    live.advance(3, jump_speed=2)
    live.advance(40, jump_speed=9)
    so_far = live.result()
    assert so_far.jumps == ((10, 2),)
    assert (so_far.frames, so_far.finished, len(so_far.path.t)) == (53, False, 54)


@pytest.mark.parametrize("air", [{}, {"quadratic_drag": 0.02, "wind": -3}])
def test_the_takeoff_zone_holds_exactly_the_frames_that_clear(air):
    course = hurdles.Course(20, [8], 0.8)
    clean = [n for n in range(150) if run_race(course, [(n, 5)], **air).finished]
    live = hurdles.LiveRace(course, **air)
    zone = live.takeoff_zone(5)
    assert list(range(zone.first, zone.last + 1)) == clean
    assert live.advance(zone.first).x == zone.start
    assert live.advance(zone.last - zone.first).x == zone.end
    assert live.takeoff_zone(5) == (zone.last, zone.last, zone.end, zone.end)
    live.advance()
    assert live.takeoff_zone(5) is None


def test_in_the_air_the_zone_is_the_next_hurdles():
    live = hurdles.LiveRace(SHORT, max_speed=6)
    live.advance(live.takeoff_zone(5).first)
    live.advance(jump_speed=5)
    zone = live.takeoff_zone(5)
    assert 8 < zone.start < zone.end < 16
    live.advance(zone.first - live.state.frame)
    assert live.takeoff_zone(5) == zone


def test_a_hurdle_of_no_width_cannot_be_stepped_through(width):
    course = hurdles.Course(10, [4], 1, thickness=0)
    race = hurdles.race(course, [], start_speed=1, max_speed=1, dt=1, body_width=0)
    assert (race.hit_index, race.x) == (0, 5)


def test_a_hit_comes_before_the_finish_and_the_count():
    race = hurdles.race(SHORT, [], start_speed=100, max_speed=100, dt=1)
    assert (race.finished, race.hit_index, race.cleared, race.frames) == (False, 0, 0, 1)


def test_a_course_without_hurdles_is_a_sprint():
    race = hurdles.race(hurdles.Course(100, [], 1), max_speed=10, dt=1e-4, collision="frame")
    assert race.time == pytest.approx(100 / 10 + 10 / (2 * 3), abs=2e-4)


@pytest.mark.parametrize("policy", ["apex", [], lambda state: None])
def test_a_runner_who_never_arrives(policy):
    with pytest.warns(pk.SimulationWarning, match="2 of 3 elements.*max_steps"):
        races = hurdles.race(policy=policy, max_speed=[0, 8, 8], acceleration=[3, 0, 3])
    assert races.frames[:2].tolist() == [-1, -1]
    assert np.isnan(races.time).tolist() == [True, True, False]


def test_max_steps_is_exact(width):
    race = hurdles.race()
    assert hurdles.race(max_steps=race.frames) == race
    with pytest.warns(pk.SimulationWarning, match="max_steps"):
        assert not hurdles.race(max_steps=race.frames - 1).finished
    live = hurdles.LiveRace(policy="apex", max_steps=race.frames - 1)
    with pytest.warns(pk.SimulationWarning, match="max_steps"):
        assert live.advance(10_000).over


@pytest.mark.parametrize("policy", ["apex", apex_function])
def test_unstable_drag_is_reported_and_does_not_win_the_race(policy, width):
    with pytest.warns(pk.SimulationWarning, match="diverged"):
        race = hurdles.race(SHORT, policy, quadratic_drag=500, method="rk4")
    assert not race.finished
    assert np.isnan(race.x)


@pytest.mark.filterwarnings("ignore:.*max_steps")
@pytest.mark.parametrize("policy", ["apex", [(n, 6.0) for n in range(40, 400, 7)]])
def test_runners_blown_backward_are_judged_in_a_batch_as_frame_by_frame(policy, width):
    course = hurdles.Course(12, [3, 5, 7], 0.3)
    numbers = entrants(60) | {"quadratic_drag": np.full(60, 0.04), "wind": np.linspace(-25, -5, 60)}
    numbers["acceleration"] = numbers["acceleration"] * np.tile([1, 3], 30)
    races = hurdles.race(course, policy, **numbers, max_steps=2000)
    assert len(set(races.hit_index)) > 2
    for i in range(60):
        live = hurdles.LiveRace(course, policy, **element(numbers, i), max_steps=2000)
        live.advance(2001)
        expected = [getattr(live.result(), name) for name in FIELDS]
        np.testing.assert_array_equal([getattr(races, name)[i] for name in FIELDS], expected)
