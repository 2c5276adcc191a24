"""The games, without a browser: the messages that a view sends, and the scenes that it gets."""

import json
import math
import re

import pytest

import pykine as pk


def tick(widget, *steps):
    """Send what a view sends, and return the scene, which must be strict JSON."""
    widget._handle_custom_msg([list(step) for step in steps], [])
    return json.loads(json.dumps(widget._scene, allow_nan=False))


def run_up(widget):
    while widget.game.phase in ("result", "run_up"):
        tick(widget, (0, "tap"), (1 / 8, None))


def jump(widget, tenths):
    tick(widget, (0, "press"))
    for _ in range(tenths):
        tick(widget, (0.1, None))
    scene = tick(widget, (0, "release"))
    while scene["phase"] in ("board", "flight"):
        scene = tick(widget, (0.1, None))
    return scene


def test_a_round_of_the_long_jump():
    widget = pk.widgets.long_jump(seed=1)
    assert not tick(widget, (0.1, None))["moving"]
    run_up(widget)
    scene, first = jump(widget, 7), widget.game.attempts[0]
    assert math.degrees(first.angle) == pytest.approx(42)
    assert scene["trail"][-1][0] == pytest.approx(first.distance, abs=0.05)
    assert f"headwind {-first.wind:.1f} m/s" in scene["heading"]
    run_up(widget)
    assert "Foul" in jump(widget, 17)["status"]
    run_up(widget)
    scene = jump(widget, 2)
    assert scene["score"].split("   ")[:2] == [f"{first.distance:.2f} m", "foul"]
    assert f"your best is {first.distance:.2f} m" in scene["status"]
    assert (scene["phase"], scene["moving"], len(scene["flags"])) == ("over", False, 2)
    fresh = tick(widget, (0, "new_round"))
    assert (fresh["phase"], fresh["flags"], widget.game.seed) == ("run_up", [], 2)
    assert fresh["run"] != scene["run"]


def test_a_key_acts_at_its_own_time_within_a_tick():
    widget = pk.widgets.long_jump(seed=1)
    run_up(widget)
    tick(widget, (0.03, "press"), (0.15, "release"), (0.05, None))
    assert math.degrees(widget.game.angle) == pytest.approx(9)


def test_a_stall_does_not_play_the_game_unseen():
    widget = pk.widgets.hurdle_race()
    tick(widget, (0, "jump"), (60, None), (-1, None), (60, None))
    assert widget.race.state.time == pytest.approx(0.25, abs=1 / 60)


def test_a_race_waits_for_the_start_and_keeps_real_time():
    widget = pk.widgets.hurdle_race()
    assert tick(widget, (0.2, None))["x"] == 0
    tick(widget, (0, "jump"))
    for _ in range(145):  # a display that is faster than the race's frames
        tick(widget, (1 / 144, None))
    assert (widget.race.state.frame, widget.race.state.y) == (60, 0)


def race_by_hand(widget, wants_to_jump):
    scene = tick(widget, (0, "jump"))
    while scene["moving"]:
        scene = tick(widget, (0, "jump" if wants_to_jump(scene) else None), (1 / 60 + 1e-9, None))
    return scene


@pytest.mark.parametrize("course", ["110m", "60m_women"])
def test_jumping_in_the_drawn_window_finishes_the_race(course):
    widget = pk.widgets.hurdle_race(course)

    def in_the_window(scene):
        return scene["zone"] and scene["zone"][0] <= scene["x"] <= scene["zone"][1]

    scene = race_by_hand(widget, in_the_window)
    replay = pk.hurdles.race(course, widget.race.result().jumps)
    assert replay.finished
    assert scene["status"] == f"Finished in {replay.time:.2f} s."


def test_jumping_after_the_window_hits_the_hurdle():
    scene = race_by_hand(pk.widgets.hurdle_race(), lambda s: s["zone"] and s["x"] > s["zone"][1])
    assert (scene["hit"], scene["phase"]) == (0, "over")


@pytest.mark.parametrize(("seconds_in_the_air", "jumps"), [(0.5, 1), (0.95, 2)])
def test_only_a_press_just_before_landing_is_remembered(seconds_in_the_air, jumps):
    widget = pk.widgets.hurdle_race()
    tick(widget, (0, "jump"), (0, "jump"))
    for count in range(1, 25):
        tick(widget, (0.05, "jump" if count == round(seconds_in_the_air / 0.05) else None))
    assert len(widget.race.result().jumps) == jumps


@pytest.mark.parametrize("max_speed", [8.5, 10])
def test_auto_play_is_the_apex_policy(max_speed):
    widget = pk.widgets.hurdle_race(max_speed=max_speed)
    scene = tick(widget, (0, "auto"))
    while scene["moving"]:
        scene = tick(widget, (0.2, "jump"))
    assert widget.race.result() == pk.hurdles.race("110m", "apex", max_speed=max_speed)
    assert tick(widget, (0, "new_race"))["phase"] == "ready"


def test_a_jump_too_weak_for_the_hurdle_is_said_to_be():
    scene = tick(pk.widgets.hurdle_race(jump_speed=3))
    assert scene["zone"] is None
    assert "No jump of 3 m/s clears" in scene["status"]


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("hurdle_race", {"course": "marathon"}, "course"),
        ("hurdle_race", {"max_speed": -1}, "max_speed"),
        ("hurdle_race", {"jump_speed": [4, 5]}, "jump_speed"),
        ("long_jump", {"rules": "easy"}, "rules"),
        ("long_jump", {"seed": -1}, "seed"),
    ],
)
def test_bad_arguments_are_refused(name, arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        getattr(pk.widgets, name)(**arguments)


def test_a_race_that_cannot_end_is_refused():
    with pytest.warns(pk.SimulationWarning), pytest.raises(ValueError, match="never finish"):
        pk.widgets.hurdle_race(max_speed=0)


@pytest.mark.parametrize("name", ["long_jump", "hurdle_race"])
def test_a_game_loads_nothing_and_every_button_has_an_action(name):
    widget = getattr(pk.widgets, name)()
    assert not re.search(r"https?:|\bimport\b|\bfetch\b|url\(", widget._esm + widget._css)
    for count, button in enumerate(widget._setup["buttons"], 1):
        assert tick(widget, (0, button["down"]), (0, button["up"]))["tick"] == count
