"""Take-off windows against brute force, mpmath and SciPy."""

import itertools

import mpmath
import numpy as np
import pytest
from hurdles.hurdle_reference import hits, jump_frames
from scipy.integrate import solve_ivp

import pykine as pk
from pykine import hurdles

AIRS = {
    "vacuum": {},
    "drag": {"quadratic_drag": 0.02},
    "headwind": {"quadratic_drag": 0.03, "linear_drag": 0.1, "wind": -6},
    "tailwind": {"linear_drag": 0.3, "wind": 12},
}
each_air = pytest.mark.parametrize("air", AIRS.values(), ids=AIRS)
each_collision = pytest.mark.parametrize("collision", ["swept", "frame"])


def clears(points, distance, reach, height, collision):
    steps = itertools.pairwise(points)
    lands_beyond = points[-1][0] >= distance + reach
    return lands_beyond and not any(hits(*s, distance, reach, height, collision) for s in steps)


@each_air
@each_collision
@pytest.mark.parametrize("method", pk.METHODS)
def test_just_inside_clears_and_just_outside_hits(method, collision, air):
    rng = np.random.default_rng(1)
    speed, jump, dt, height = rng.uniform((3, 3.5, 0.008, 0.5), (11, 8, 0.05, 1.2), (25, 4)).T
    rules = {"dt": dt, "method": method, "collision": collision}
    window = hurdles.window(speed, jump, hurdle_height=height, **rules, **air)
    assert 10 < np.count_nonzero(window.width) < 25
    for i, (near, far) in enumerate(zip(window.near, window.far, strict=True)):
        points = jump_frames(speed[i], jump[i], dt[i], method, **air)
        inside, outside = [], np.linspace(0.36, points[-1][0], 25)
        if window.width[i]:
            inside, outside = [near + 1e-9, window.best[i], far - 1e-9], [near - 1e-9, far + 1e-9]
        assert all(clears(points, d, 0.35, height[i], collision) for d in inside)
        assert not any(clears(points, d, 0.35, height[i], collision) for d in outside)


@each_air
@each_collision
@pytest.mark.parametrize("method", pk.METHODS)
def test_race_agrees_with_window(method, collision, air):
    rules = {"dt": 1 / 30, "method": method, "collision": collision, **air}
    window = hurdles.window(8, 6.5, **rules)
    steady = {"start_speed": 8, "max_speed": 100, "acceleration": 0}
    for edge, inward in ((window.near, 1e-9), (window.far, -1e-9)):
        for shift in (inward, -inward):
            course = hurdles.Course(20, [edge + shift], 1.067)
            assert hurdles.race(course, [(0, 6.5)], **steady, **rules).finished == (shift == inward)


@each_collision
@pytest.mark.parametrize("fps", [30, 60, 144])
def test_frames_is_the_fewest_that_any_run_up_gets(fps, collision):
    rules = {"dt": 1 / fps, "collision": collision}
    counts = []
    for phase in np.linspace(0.001, 0.999, 40):
        course = hurdles.Course(30, [10 + phase * 8.5 / fps], 1.067)
        zone = hurdles.LiveRace(course, start_speed=8.5, **rules).takeoff_zone(5)
        counts.append(zone.last - zone.first + 1)
    assert min(counts) == hurdles.window(8.5, 5, **rules).frames


def test_vacuum_against_mpmath(width):
    rng = np.random.default_rng(2)
    speed, jump = 10 ** rng.uniform((0.5, 0.7), (6, 8), (41, 2)).T
    window = hurdles.window(speed, jump, margin=0.05)
    with mpmath.workdps(50):
        for i, (s, v) in enumerate(zip(map(mpmath.mpf, speed), map(mpmath.mpf, jump), strict=True)):
            root = mpmath.sqrt(v * v - 2 * mpmath.mpf(9.81) * (1.067 + 0.05))
            near, far = s * (v - root) / 9.81 + 0.35, s * (v + root) / 9.81 - 0.35
            got = window.near[i], window.far[i], window.best[i], window.duration[i]
            expected = near, far, (near + far) / 2, (far - near) / s
            assert got == pytest.approx([float(value) for value in expected], rel=1e-14)


def solved_ends(speed, jump, quadratic_drag=0, linear_drag=0, wind=0):
    def slope(_, s):
        rate = linear_drag + quadratic_drag * np.hypot(s[2] - wind, s[3])
        return s[2], s[3], -rate * (s[2] - wind), -9.81 - rate * s[3]

    def ground(_, s):
        return s[1]

    ground.terminal, ground.direction = True, -1
    events = [lambda _, s: s[1] - 1.067, ground]
    options = {"rtol": 1e-12, "atol": 1e-12, "max_step": 0.05, "events": events}
    top, landing = solve_ivp(slope, (0, 60), [0, 0, speed, jump], "DOP853", **options).y_events
    return top[0, 0] + 0.35, min(top[1, 0], landing[0, 0]) - 0.35


@pytest.mark.parametrize("air", [*AIRS.values(), {"linear_drag": 0.4, "wind": -9}])
def test_true_window_against_scipy(air):
    for speed, jump in [(8.5, 6.5), (7, 9), (30, 12)]:
        window = hurdles.window(speed, jump, **air)
        assert (window.near, window.far) == pytest.approx(solved_ends(speed, jump, **air), rel=1e-8)


def test_a_headwind_can_blow_the_runner_back_onto_the_hurdle():
    air = {"linear_drag": 0.4, "wind": -9}
    rules = {"dt": 0.01, "method": "rk4", **air}
    window = hurdles.window(7, 11, **rules)
    assert pk.flight(velocity=(7, 11), **air).impact_angle < -np.pi / 2
    assert window.far == pytest.approx(jump_frames(7, 11, **rules)[-1][0] - 0.35)
    course = hurdles.Course(20, [window.far + 0.01], 1.067)
    race = hurdles.race(course, [(0, 11)], start_speed=7, acceleration=0, **rules)
    assert (race.hit_index, race.cleared) == (0, 1)


def test_frame_loops_converge_on_the_true_window():
    true = hurdles.window(8.5, 6, **AIRS["headwind"])
    for method in pk.METHODS:
        stepped = hurdles.window(8.5, 6, dt=1e-5, method=method, **AIRS["headwind"])
        assert (stepped.near, stepped.far) == pytest.approx((true.near, true.far), abs=2e-4)


@pytest.mark.parametrize("rules", [{}, {"dt": 0.01}, {"quadratic_drag": 0.01}])
def test_no_window(rules):
    window = hurdles.window([8, 0.1, 0, 8], [4, 5, 5, 0], **rules)
    assert np.isnan([window.near, window.far, window.best]).all()
    assert not window.width.any()
    assert not window.duration.any()


def test_touching_is_not_a_hit():
    window = hurdles.window(1, 3, hurdle_height=4, thickness=1, body_width=1, gravity=1)
    assert (window.near, window.far, window.width) == (3, 3, 0)
    course = hurdles.Course(10, [3], 4, thickness=1)
    steady = {"start_speed": 1, "max_speed": 1, "body_width": 1, "gravity": 1, "dt": 1}
    assert hurdles.race(course, [(0, 3)], method="verlet", **steady).finished


def test_an_element_does_not_depend_on_its_neighbours(width):
    rng = np.random.default_rng(3)
    speed, jump, height = rng.uniform((3, 4, 0.5), (11, 8, 1.2), (23, 3)).T
    drag = rng.choice([0, 0, 0, 0.01], 23)
    batch = hurdles.window(speed, jump, hurdle_height=height, quadratic_drag=drag)
    for i in range(23):
        one = hurdles.window(speed[i], jump[i], hurdle_height=height[i], quadratic_drag=drag[i])
        np.testing.assert_array_equal(batch.to_pandas().iloc[i], one.to_pandas().iloc[0])


@each_air
@pytest.mark.parametrize(
    "rules",
    [{}, {"dt": 1 / 60}, {"dt": 1 / 30, "method": "explicit_euler", "collision": "frame"}],
    ids=["true", "swept", "frame"],
)
def test_min_jump_speed_is_enough_and_nothing_less_is(rules, air):
    speed, wanted = np.array([[6], [8.5], [12]]), np.array([0, 0.5, 3])
    least = hurdles.min_jump_speed(speed, width=wanted, **rules, **air)
    assert np.isfinite(least[:, :2]).all()
    window = hurdles.window(speed, least, **rules, **air)
    np.testing.assert_array_equal(window.far - window.near >= wanted, np.isfinite(least))
    softer = np.nan_to_num(least, nan=50) * np.linspace(0.08, 1 - 1e-7, 300)[:, None, None]
    window = hurdles.window(speed, softer, **rules, **air)
    assert not (window.far - window.near >= wanted).any()


@pytest.mark.parametrize("rules", [{}, {"dt": 1 / 240, "method": "rk4"}])
def test_drag_sets_a_widest_window(rules):
    jumps = np.geomspace(5, 200, 1500)
    widths = hurdles.window(8, jumps, quadratic_drag=0.1, **rules).width
    assert widths[-1] < widths.max() / 2
    wanted = widths.max() * np.array([0.9, 0.9999, 1.001])
    least = hurdles.min_jump_speed(8, width=wanted, quadratic_drag=0.1, **rules)
    expected = [jumps[np.argmax(widths >= w)] for w in wanted[:2]]
    assert least[:2] == pytest.approx(expected, rel=3e-3)
    assert np.isnan(least[2])


@pytest.mark.parametrize("rules", [{}, {"dt": 0.01}])
def test_a_standing_runner_needs_a_tailwind(rules):
    assert np.isnan(hurdles.min_jump_speed(0, **rules))
    assert 5 < hurdles.min_jump_speed(0, linear_drag=0.2, wind=5, **rules) < 10


def test_rhythm():
    rhythm = hurdles.rhythm(8, 2, steps=[3, 5], gravity=10, spacing=9.2)
    assert rhythm.flight_length == pytest.approx([3.2, 3.2])
    assert rhythm.step_length == pytest.approx([2, 1.2])
    assert rhythm.cadence == pytest.approx([4, 8 / 1.2])
    assert rhythm.feasible.tolist() == [True, False]
    assert hurdles.rhythm(8, 2, steps=5, max_cadence=7).feasible
    assert not hurdles.rhythm(8, 2, max_step=1.9).feasible
    assert not hurdles.rhythm(0, 2, max_step=5).feasible
    too_long = hurdles.rhythm(10, 4.9)
    assert too_long.step_length < 0
    assert not too_long.feasible


def test_with_a_tailwind_the_first_peak_is_not_missed():
    air = {"quadratic_drag": 0.1, "wind": 0.3}
    jumps = np.geomspace(5, 1e30, 20_000)
    widths = hurdles.window(8, jumps, **air).width
    peak = widths[np.argmax(np.diff(widths) < 0)]
    wanted = peak * np.array([0.9999, 1.01])
    expected = [jumps[np.argmax(widths >= w)] for w in wanted]
    assert expected[1] > 100 * expected[0]
    assert hurdles.min_jump_speed(8, width=wanted, **air) == pytest.approx(expected, rel=4e-3)


@each_collision
@pytest.mark.parametrize("dt", [1 / 60, 1 / 20])
def test_no_softer_jump_hides_in_the_teeth_that_frames_and_drag_make(collision, dt):
    speed, jump, drag, wind = np.random.default_rng(0).uniform(
        [[0.5], [4], [0], [-12]], [[12], [9], [0.15], [6]], (4, 1000)
    )
    rules = {"quadratic_drag": drag, "wind": wind, "dt": dt, "collision": collision}
    rules |= {"linear_drag": 0.2}
    wanted = 0.99 * hurdles.window(speed, jump, **rules).width
    least = hurdles.min_jump_speed(speed, width=wanted, **rules)
    assert (wanted > 0).sum() > 300
    assert (least <= jump)[wanted > 0].all()
    assert (hurdles.window(speed, least, **rules).width >= wanted)[wanted > 0].all()
