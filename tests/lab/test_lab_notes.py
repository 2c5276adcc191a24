"""Each note is given when it is true, and seldom otherwise. Arcs are found."""

import math
import re

import numpy as np
import pytest
from lab.throws import bouncing, filmed, throws
from pytest import approx

from pykine.lab import Track, fit

T = np.arange(30) / 30
DRAG = ("gravity", "quadratic_drag")


def note(found, start):
    (only,) = [each for each in found.notes if each.startswith(start)]
    return only


@pytest.mark.parametrize(
    ("free", "options", "held"),
    [
        ("gravity", {}, {}),
        ("gravity", {"rows": 7, "fps": 12}, {}),
        ("gravity", {"gravity": 9.78, "noise": 1e-5}, {"sigma": 1e-5}),  # at the equator
        (DRAG, {"quadratic_drag": 0.13}, {}),
        ((), {"quadratic_drag": 0.13, "rows": 100, "fps": 120}, {"quadratic_drag": 0.13}),
    ],
    ids=str,
)
def test_clean_throws_seldom_have_a_note(free, options, held):
    found = fit(throws(1000, **options)[0], free=free, **held)
    assert np.mean([bool(notes) for notes in found.notes]) < 0.02


def test_exact_data_have_none():
    assert fit(filmed(T, noise=0)).notes == ()
    assert fit(filmed(T, noise=0, quadratic_drag=0.1), free=DRAG).notes == ()


@pytest.mark.parametrize("factor", [0.5, 1.28, 100])
def test_a_wrong_scale_or_frame_rate_is_measured(factor):
    track = filmed(T, noise=0.0005)
    for wrong in (
        Track(T, factor * track.x, factor * track.y),
        Track(T / factor**0.5, track.x, track.y),
    ):
        (only,) = fit(wrong).notes
        said = re.search(r"scale .* of ([\d.]+) .*frame rate by a factor of ([\d.]*\d)", only)
        assert list(map(float, said.groups())) == approx([factor, math.sqrt(factor)], rel=0.01)


@pytest.mark.parametrize("free", ["gravity", (), DRAG, "gravity tilt"], ids=str)
def test_y_that_points_down_is_noticed(free):
    track = filmed(T)
    found = fit(Track(T, track.x, -track.y), free=free)
    assert "y_down=True" in note(found, "y seems to point down")
    assert not any(each.startswith("Gravity") for each in found.notes)


def test_drag_that_is_negative_or_too_small():
    assert "perspective" in note(fit(filmed(T, quadratic_drag=-0.03), free=DRAG), "The drag is neg")
    assert note(fit(filmed(T, quadratic_drag=1e-4), free=DRAG), "The drag is too small to detect")
    assert note(fit(filmed(T, noise=0), free=DRAG), "The drag is too small to detect")


def test_a_drop_cannot_tell_gravity_from_drag():
    drop = Track(T, None, filmed(T, vx0=0, vy0=0, quadratic_drag=0.3).y)
    assert note(fit(drop, free=DRAG), "gravity and quadratic_drag cannot be told apart")


@pytest.mark.parametrize("cause", [{"tilt": 0.05}, {"quadratic_drag": 0.1}, {"lift": 0.1}], ids=str)
def test_a_pattern_is_traced_to_the_constant_that_removes_it(cause):
    ((name, value),) = cause.items()
    said = note(fit(filmed(T, noise=0.001, **cause)), "The residuals are not random")
    first = re.search(r"Freeing (\w+) takes .*? = ([-\d.]+)", said)
    assert (first[1], float(first[2])) == (name, approx(value, rel=0.1))


def test_a_pattern_with_no_known_cause_is_given_none():
    track = filmed(T)
    said = note(fit(Track(T, track.x + 0.008 * np.sin(25 * T), track.y)), "The residuals are not")
    assert "Freeing" not in said


def test_a_slip_of_the_mouse_and_a_hopeful_sigma():
    track = filmed(T)
    slipped = Track(T, track.x, track.y + 0.05 * (T == 0.5))
    assert note(fit(slipped), "The row at t = 0.5 s")
    assert [len(arc.t) for arc in slipped.arcs()] == [30]
    assert "times sigma" in note(fit(track, sigma=0.001), "The residuals are")


def test_a_bounce_or_a_hand_is_named_and_gravity_is_not_blamed():
    random = np.random.default_rng(0)
    found = fit(bouncing(random, 30, 0.002, bounces=2)[0])
    assert "there are 3" in note(found, "The track holds more than one arc")
    assert len(found.notes) == 2
    assert "track.arcs()[0]" in note(fit(bouncing(random, 30, 0.002, bounces=0)[0]), "Only t =")


@pytest.mark.parametrize(
    ("fps", "noise", "options"),
    [
        (30, 0.002, {"bounces": 2}),
        (30, 0.002, {"bounces": 2, "vx": None}),
        (240, 0.003, {"bounces": 2, "push": 15}),
        (25, 0.001, {"bounces": 0, "vx": 0}),
    ],
    ids=str,
)
def test_arcs_are_the_flights_without_the_hand_or_the_rest(fps, noise, options):
    random, deviations = np.random.default_rng(1), []
    for _ in range(8):
        track, spans = bouncing(random, fps, noise, **options)
        arcs = track.arcs()
        found = np.array([arc.t[[0, -1]] for arc in arcs])
        assert found == approx(np.array(spans), abs=max(3 / fps, 0.04))
        fits = fit(arcs)
        deviations += list((fits.gravity - 9.81) / fits.stderr["gravity"])
    assert np.sqrt(np.mean(np.square(deviations))) < 1.5


def test_arcs_are_found_in_whole_pixels_with_y_down_and_gaps():
    track, spans = bouncing(np.random.default_rng(2), 60, 0.0005, bounces=2)
    y = np.where(np.arange(len(track.t)) % 11 == 5, np.nan, np.round(600 - 300 * track.y))
    arcs = Track(track.t, np.round(300 * track.x), y).arcs()
    assert np.array([arc.t[[0, -1]] for arc in arcs]) == approx(np.array(spans), abs=0.06)


@pytest.mark.parametrize(
    "options",
    [
        {"rows": 8, "fps": 15},
        {"noise": 0},
        {"quadratic_drag": 0.22, "speed": (20, 50), "rows": 60},
        {"quadratic_drag": 6, "rows": 60},
        {"linear_drag": 3, "rows": 60, "noise": 0.0005},
        {"quadratic_drag": 0.13, "lift": 0.08, "rows": 100, "fps": 120, "noise": 0.0005},
    ],
    ids=str,
)
def test_one_flight_is_one_arc_whatever_the_air(options):
    batch, _ = throws(6, **options)
    for rows in zip(batch.t, batch.x, batch.y, strict=True):
        assert Track(*rows).arcs() == [Track(*rows)]


@pytest.mark.parametrize(("second", "metre"), [(1e-49, 1e49), (1e-200, 1), (1, 1e-200)])
def test_arcs_are_found_in_any_units(second, metre):
    track, _ = bouncing(np.random.default_rng(0), 30, 0.002, bounces=2)
    scaled = Track(second * track.t, metre * track.x, metre * track.y)
    assert [len(arc.t) for arc in scaled.arcs()] == [len(arc.t) for arc in track.arcs()]


def test_a_wobble_of_the_tracker_does_not_cut_an_arc():
    t = np.arange(80) / 80
    track = filmed(t, noise=0.00005)
    wobbly = Track(t, track.x, track.y + 0.0007 * np.sin(40 * t))
    assert [len(arc.t) > 70 for arc in wobbly.arcs()] == [True]


def test_no_flight_has_no_arcs_and_a_long_track_is_refused():
    noise = np.random.default_rng(0).normal(0, 0.002, (2, 30))
    for track in Track(T, *noise), Track(T, T, 0 * T), Track(T, None, 0 * T), Track([], [], []):
        assert track.arcs() == []
    with pytest.raises(ValueError, match="at most 10,000 rows"):
        Track(np.arange(10_001), None, 0).arcs()
