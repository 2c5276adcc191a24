"""The figures of the hurdle post, frame for frame, and the standard courses."""

import numpy as np
import pytest
from hurdles.hurdle_reference import POST_ENGINE, run_race

import pykine as pk
from pykine import hurdles
from pykine._posts.hurdles import post

V = np.sqrt(2 * 9.8 * (1.067 + 0.15))


def test_the_auto_players_jump():
    jump = pk.flight(velocity=(10, V), gravity=9.8)
    assert (V, jump.time) == pytest.approx((4.88397, 0.99673), abs=5e-6)
    assert jump.range == pytest.approx(9.967, abs=5e-4)
    assert hurdles.rhythm(10, V, gravity=9.8).flight_length == pytest.approx(jump.range)


def test_the_real_window_at_top_speed():
    window = hurdles.window(10, V, gravity=9.8)
    assert (window.near, window.far) == pytest.approx((3.58401, 6.38328), abs=5e-6)
    assert window.best == pytest.approx(10 * V / 9.8)


def test_the_guessed_window_is_safe_above_3_72():
    slower, faster = hurdles.window([3.71, 3.72], V, gravity=9.8).width
    assert slower < 0.6 < faster


def test_the_auto_player_hits_the_third_hurdle(width):
    race = hurdles.race("110m", "apex", max_speed=10, **POST_ENGINE)
    assert (race.finished, race.cleared, race.hit_index, race.frames) == (False, 2, 2, 302)
    assert race.x == pytest.approx(31.733248, abs=1e-12)
    assert [frame for frame, _ in race.jumps] == [158, 222, 292]
    expected = run_race(race.course, max_speed=10, **POST_ENGINE)
    path = race.path
    np.testing.assert_array_equal(np.c_[path.x, path.y, path.vx, path.vy], expected.states)
    np.testing.assert_array_equal(path.t, 0.016 * np.arange(303))


def test_slower_auto_players(width):
    races = hurdles.race(max_speed=[8.8, 9], **POST_ENGINE)
    assert races.finished.tolist() == [True, False]
    assert (races.frames[0], races.hit_index[1]) == (873, 6)


def test_the_best_possible_timing():
    speeds = [8, 8.5, 9, 9.5, 10]
    plans = hurdles.plan(max_speed=speeds, **POST_ENGINE)
    assert plans.slack.tolist() == [12, 8, 6, 3, 0]  # a grid of jump speeds finds only 5 at 9 m/s
    assert plans.blocked_index.tolist() == [-1, -1, -1, -1, 9]
    for i, speed in enumerate(speeds[:-1]):
        for frames in (plans.first[i], plans.last[i]):
            jumps = list(zip(frames, plans.jump_speed[i], strict=True))
            assert run_race(hurdles.COURSES["110m"], jumps, max_speed=speed, **POST_ENGINE).finished


def test_the_printed_claims():
    claims = post().claims
    assert [claim.verdict for claim in claims[:3]] == ["holds", "partly", "fails"]
    for figure in ("9.967", "3.72", "3.584", "6.383", "158, 222, 292", "302", "873"):
        assert figure in " ".join(claim.found for claim in claims)


@pytest.mark.parametrize(
    ("name", "length", "height", "first", "spacing", "count"),
    [
        ("110m", 110, 1.067, 13.72, 9.14, 10),
        ("60m_men", 60, 1.067, 13.72, 9.14, 5),
        ("100m", 100, 0.838, 13.0, 8.5, 10),
        ("60m_women", 60, 0.838, 13.0, 8.5, 5),
        ("400m_men", 400, 0.914, 45, 35, 10),
        ("400m_women", 400, 0.762, 45, 35, 10),
    ],
)
def test_standard_courses(name, length, height, first, spacing, count):
    course = hurdles.COURSES[name]
    assert (course.length, course.hurdle_height, course.thickness) == (length, height, 0.2)
    assert course.positions == pytest.approx(first + spacing * np.arange(count))
    assert hurdles.race(name, hurdles.plan(name).jumps).cleared == count


def test_tunnelling(width):
    course = hurdles.Course(20, [10.44], 1.067, thickness=0.25)  # between two frames
    fast = {"start_speed": 45, "max_speed": 45, "body_width": 0.4, "dt": 0.016}
    assert hurdles.race(course, [], **fast).hit_index == 0
    with pytest.warns(pk.SimulationWarning, match='tunnel.*collision="swept"'):
        assert hurdles.race(course, [], collision="frame", **fast).finished
    with pytest.warns(pk.SimulationWarning, match="tunnel"):
        assert hurdles.plan(course, collision="frame", **fast).slack == -1

    sizes = {"thickness": 0.25, "body_width": 0.4, "dt": 0.016, "collision": "frame"}
    with pytest.warns(pk.SimulationWarning, match="1 of 2 elements.*tunnel"):
        window = hurdles.window([10, 45], 5, **sizes)
    assert window.width[0] > 0
    assert np.isnan([window.near[1], window.width[1]]).all()
    assert window.frames[1] == -1
    with pytest.warns(pk.SimulationWarning, match="tunnel"):
        assert np.isnan(hurdles.min_jump_speed(45, **sizes))
