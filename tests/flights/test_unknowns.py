"""The searches under lift, thin air, slopes and frame loops, and `launch_to` under every law."""

import numpy as np
import pytest
from flights.references import log_uniform, scipy_path
from pytest import approx
from scipy.optimize import minimize_scalar

import pykine as pk

DRAG = {"quadratic_drag": 0.02, "wind": -3}
AIRS = [
    {"linear_drag": 0.4, "wind": 12},
    {"quadratic_drag": 0.2, "wind": -15},
    {"quadratic_drag": 0.02, "scale_height": 60, "wind": 4},
    {"quadratic_drag": 0.03, "lift": -0.012},
    {"quadratic_drag": 0.005, "lift": 0.003, "scale_height": 500, "wind": -4},
    {"quadratic_drag": 0.004, "lift": 0.02},  # it loops
]
LOOPS = [
    {"dt": 1 / 30},
    {"dt": 1 / 60, "method": "explicit_euler", **DRAG},
    {"dt": 1 / 60, "method": "rk4", "quadratic_drag": 0.02, "lift": -0.01},
]


def scipy_state(speed, angle, t, **air):
    """Return x, y and the greatest y so far, from a height of 3 m."""
    velocity = speed * np.cos(angle), speed * np.sin(angle)
    path = scipy_path(*velocity, 3, t, events=lambda t, s: s[3], rtol=1e-12, atol=1e-12, **air)
    return *path.y[:2, -1], max(3, path.y[1, -1], *(state[1] for state in path.y_events[0]))


def loop_state(speed, angle, t, dt, **loop):
    """The same from the frames of `step`."""
    frames = [(0, 3, *pk.launch_velocity(speed, angle))]
    while (len(frames) - 1) * dt < t:
        frames.append(pk.step(*frames[-1], dt, **loop))
    x, y, _, _ = np.transpose(frames)
    end = [np.interp(t, np.arange(len(x)) * dt, values) for values in (x, y)]
    return *end, max(*y[:-1], end[1])


def reference(speed, angle, t, air):
    state = loop_state if "dt" in air else scipy_state
    return np.transpose([state(*shot, **air) for shot in zip(speed, angle, t, strict=True)])


def crossings(speed, angle, y, air):
    """Return t and x of the first downward and first upward crossing, a row each."""
    exact = {} if "dt" in air else {"rtol": 1e-12}
    states = [
        pk.state_at(speed, angle, y=y, rising=r, height=3, **air, **exact) for r in (False, True)
    ]
    return np.array([s.t for s in states]), np.array([s.x for s in states])


def targets(air, count=14):
    """Return shots, and points of their paths that are first crossings."""
    random = np.random.default_rng(13)
    shots = (
        log_uniform(random, 4, 70, count),
        random.uniform(-1, 3, count),
        log_uniform(random, 0.1, 5, count),
    )
    x, y, apex = reference(*shots, air)
    first = (abs(crossings(*shots[:2], y, air)[0] - shots[2]) < 1e-6).any(axis=0)
    assert first.sum() > count / 2
    return [values[first] for values in (*shots, x, y, apex)]


def time_of_hit(speed, angle, x, y, air):
    t, reached = crossings(speed, angle, y, air)
    nearer = np.nanargmin(abs(reached - x), axis=0), np.arange(len(x))
    assert (abs(reached[nearer] - x) < 1e-7 * np.hypot(x, y - 3)).all()
    return t[nearer]


@pytest.mark.parametrize("air", AIRS + LOOPS, ids=str)
def test_each_search_finds_the_shot_that_made_the_target_or_a_better_one(air):
    speed, angle, t, x, y, apex = targets(air)
    aimed = pk.aim(x, y, speed, height=3, **air)
    assert (time_of_hit(speed, aimed.low, x, y, air) < t + 1e-6).all()
    assert (time_of_hit(speed, aimed.high, x, y, air) > t - 1e-6).all()
    least = pk.required_speed(x, y, angle, height=3, **air)
    assert (least < speed * (1 + 1e-7)).all()
    time_of_hit(least, angle, x, y, air)

    apex = np.where(apex - np.maximum(y, 3) < 1e-9, np.maximum(y, 3), apex)
    for condition in ({"time": t}, {"apex": apex}, {}):
        launch = pk.launch_to(x, y, height=3, **condition, **air)
        assert (launch.speed < speed * (1 + 1e-7)).all()
        *end, highest = reference(launch.speed, launch.angle, launch.time, air)
        assert (np.hypot(*(np.array(end) - [x, y])) < 1e-8 * np.hypot(x, y - 3)).all()
        assert launch.time == approx(condition.get("time", launch.time), rel=1e-15)
        assert highest == approx(condition.get("apex", highest), rel=1e-8)
    assert np.isnan(pk.aim(x, y, launch.speed * (1 - 1e-6), height=3, **air).low).all()
    assert np.isfinite(pk.aim(x, y, launch.speed * (1 + 1e-6), height=3, **air).low).all()


@pytest.mark.parametrize(
    ("condition", "vacuum", "drag"),
    [
        ({}, (15.852077, 52.018122, 2.0501127), (20.717025, 46.051636, 2.0621749)),
        ({"time": 2}, (15.859890, 50.911398, 2), (20.733466, 44.837330, 2)),
        ({"apex": 10}, (16.233459, 59.638807, 2.4374807), (21.095188, 51.788866, 2.3812311)),
        ({"time": 2, "dt": 1 / 60}, (15.923425, 51.096869, 2), (20.951624, 44.998074, 2)),
    ],
    ids=str,
)
def test_a_throw_onto_a_roof(condition, vacuum, drag):
    for air, expected in (({}, vacuum), (DRAG, drag)):
        launch = pk.launch_to(20, 5, degrees=True, **condition, **air)
        assert (launch.speed, launch.angle, launch.time) == approx(expected, rel=5e-8)
        velocity = pk.launch_velocity(launch.speed, launch.angle, degrees=True)
        assert (launch.vx, launch.vy) == approx(velocity, rel=1e-14)


@pytest.mark.parametrize(
    "air", [{}, {"quadratic_drag": 0.05}, AIRS[2] | {"wind": 0}, LOOPS[0]], ids=str
)
def test_launches_straight_up_and_down(air):
    drop = pk.launch_to(0, -5, **air)
    assert (drop.speed, drop.time) == (0, approx(pk.state_at(0, 0, y=-5, **air).t))
    assert pk.launch_to(0, 0, **air).speed == 0
    assert np.isnan(pk.aim([0, 1], -5, 0, **air).low).tolist() == [False, True]
    up = pk.launch_to(0, 5, degrees=True, **air)
    assert (up.angle, pk.flight(velocity=(0, up.vy), **air).apex) == approx((90, 5), rel=1e-7)
    assert pk.required_speed(0, 5, 90, degrees=True, **air) == approx(up.speed, rel=1e-7)
    aimed = pk.aim(0, [5, -5], 15, degrees=True, **air)
    assert np.array([aimed.low, aimed.high]) == approx(np.array([[90, -90], [90, 90]]))
    toss = pk.launch_to(0, 0, apex=5, **air)
    assert pk.launch_to(0, 0, time=toss.time, **air).speed == approx(up.speed, rel=1e-7)
    assert np.isnan(pk.launch_to(3, [5, -5], apex=[4.9, -0.1], **air).speed).all()


def test_launch_to_takes_one_condition_and_a_positive_time():
    with pytest.raises(TypeError, match="not both"):
        pk.launch_to(1, 1, time=1, apex=2)
    with pytest.raises(ValueError, match="time must be positive"):
        pk.launch_to(1, 1, time=0)


def test_a_shot_aimed_for_its_loop_hits_there():
    loop = {"gravity": 300, "dt": 1 / 30}
    true, own = (pk.aim(600, 50, 550, **air).low for air in ({"gravity": 300}, loop))
    assert pk.state_at(550, true, y=50, **loop).x == approx(600 - 22.4, abs=0.05)
    assert pk.flight(550, own, height=-50, landing="interpolate", **loop).range == approx(600)


def test_a_loop_that_cannot_be_flown_is_warned_of_and_a_far_target_is_not():
    searches = (
        lambda **air: pk.aim(500, 0, 20, **air).low,
        lambda **air: pk.required_speed(500, 0, 0.5, **air),
        lambda **air: pk.launch_to(500, 0, **air).speed,
    )
    for search in searches:
        assert np.isnan(search(dt=1 / 60, quadratic_drag=0.1))
        with pytest.warns(pk.SimulationWarning, match="max_steps"):
            assert np.isnan(search(dt=1 / 60, max_steps=20))
        with pytest.warns(pk.SimulationWarning, match="smaller dt"):
            search(dt=1 / 60, linear_drag=200)


def test_only_the_first_crossings_of_a_looping_path_count():
    air = {"quadratic_drag": 0.001, "lift": 0.02}
    path = pk.state_at(70, 0.3, t=[0.9, 1, 4.5, 6.8], **air)  # up, down, and up again
    assert np.sign(path.vy).tolist() == [1, 1, -1, 1]
    aimed = pk.aim(path.x, path.y, 70, **air)
    found = np.fmin(abs(aimed.low - 0.3), abs(aimed.high - 0.3)) < 1e-7
    assert found.tolist() == [True, True, True, False]


@pytest.mark.parametrize("air", AIRS[2:], ids=str)
def test_the_envelope_is_the_edge_of_reach(air):
    x = np.array([-12, -0.01, 0, 3, 20])
    top = pk.envelope(x, 25, height=2, **air)
    inside, outside = (pk.aim(x, top + dy, 25, height=2, **air).low for dy in (-1e-6, 1e-6))
    assert (np.isfinite(inside).all(), np.isnan(outside).all()) == (True, True)


def test_thin_air_has_a_farthest_x():
    assert np.isnan(pk.envelope(500, 25, quadratic_drag=0.02, scale_height=500))


@pytest.mark.parametrize("air", [{}, DRAG, *AIRS[3:]], ids=str)
@pytest.mark.parametrize(("height", "slope"), [(0, 0), (0, 0.5), (4, -0.6), (-2, 0.2), (-33, 0.9)])
def test_the_optimal_angle_beats_every_other(air, height, slope):
    ground = {"height": height, "ground_angle": slope, **air}
    best = pk.optimal_angle(25, **ground)
    angles = np.append(np.linspace(-np.pi, np.pi, 361), [best - 1e-4, best + 1e-4])
    others = np.fmax.reduce(pk.flight(25, angles, rtol=1e-11, **ground).range)
    found = pk.flight(25, best, rtol=1e-11, **ground).range
    assert found >= others - 1e-9 or np.isnan([best, others]).all()


def test_known_best_angles():
    assert pk.optimal_angle(20, ground_angle=[30, -30], degrees=True) == approx([60, 30], rel=1e-15)
    cannon = {"gravity": 9.8, "quadratic_drag": 4e-5, "scale_height": 1e4}
    assert pk.optimal_angle(700, degrees=True, **cannon) == approx(45.9431, abs=5e-5)
    hill = {"ground_angle": 0.3, **AIRS[4]}
    best = minimize_scalar(lambda a: -pk.flight(70, a, rtol=1e-13, **hill).range, (0.4, 0.6, 1.2))
    assert pk.optimal_angle(70, **hill) == approx(best.x, abs=1e-6)


def test_the_least_speed_where_a_tailwind_folds_the_landing_point_back():
    air = {"height": 18.5, "quadratic_drag": 0.05, "wind": 95}
    assert pk.required_speed(208.156, 0, 0, **air) == approx(68.051, abs=5e-4)

    # Targets just inside each turn of range against speed, so that two roots lie close together.
    random, count = np.random.default_rng(14), 300
    drag = log_uniform(random, 0.01, 0.5, count)
    wind = np.sqrt(9.81 / drag) * log_uniform(random, 2, 20, count)
    air = {
        "quadratic_drag": drag,
        "wind": wind,
        "height": log_uniform(random, 0.2, 3, count) / drag,
    }
    angle, speeds = random.uniform(-0.05, 0.1, count), wind * np.linspace(0, 2, 401)[:, None]
    ranges = pk.flight(speeds, angle, **air).range
    rises = np.diff(ranges, axis=0) > 0
    rows, shots = np.nonzero(rises[:-1] != rises[1:])
    assert len(shots) > 100
    turn, before = ranges[rows + 1, shots], ranges[np.maximum(rows - 2, 0), shots]
    x = turn + (before - turn) * log_uniform(random, 0.01, 1, len(shots))
    crosses = np.diff(ranges[:, shots] > x, axis=0).argmax(axis=0)
    found = pk.required_speed(x, 0, angle[shots], **{k: v[shots] for k, v in air.items()})
    assert (speeds[crosses, shots] <= found).all()
    assert (found <= speeds[crosses + 1, shots]).all()


@pytest.mark.parametrize(("speed", "lift"), [(47, 0.013), (77, 0.003), (30, 0.02)])
def test_the_best_swoop_without_drag_only_just_touches_the_ground_and_still_lands(speed, lift):
    best = pk.flight(speed, pk.optimal_angle(speed, lift=lift), lift=lift).range
    others = pk.flight(speed, np.linspace(0.002, 3, 200), lift=lift).range
    assert best >= np.nanmax(others)


def test_launch_to_finds_violent_throws_through_thick_air_in_a_wind():
    random, count = np.random.default_rng(0), 25
    air = {
        "quadratic_drag": log_uniform(random, 0.05, 2, count),
        "wind": random.normal(0, 8, count),
    }
    speed, angle = log_uniform(random, 1, 1e7, count), random.uniform(0.1, 3, count)
    flight = pk.flight(speed, angle, rtol=1e-12, **air)
    t = flight.apex_time * log_uniform(random, 1.5, 100, count)
    end = pk.state_at(speed, angle, t=t, rtol=1e-12, **air)
    for condition in ({}, {"time": t}, {"apex": flight.apex}):
        assert (pk.launch_to(end.x, end.y, **condition, **air).speed < speed * (1 + 1e-6)).all()


@pytest.mark.parametrize("condition", [{}, {"apex": 0}], ids=str)
def test_launch_to_finds_a_dash_and_a_long_fall_where_the_direct_shot_is_too_fast(condition):
    air = {"quadratic_drag": 0.2, "wind": 1}
    launch = pk.launch_to(0, -1000, **condition, **air)
    assert launch.speed <= pk.required_speed(0, -1000, np.pi, **air)
    end = scipy_path(launch.vx, launch.vy, 0, launch.time, **air).y[:2, -1]
    assert end == approx([0, -1000], abs=1e-6)


def test_launch_to_warns_if_it_fails_but_not_if_the_speed_would_pass_the_limit():
    with pytest.warns(pk.SimulationWarning, match="giving NaN"):
        assert np.isnan(pk.launch_to(15, -1, gravity=1e-50, quadratic_drag=0.02, wind=2).speed)
    assert np.isnan(pk.launch_to(1e4, 0, quadratic_drag=0.2).speed)


def test_a_timed_launch_in_a_frame_loop_is_not_one_so_fast_that_drag_reverses_it():
    loop = {"quadratic_drag": 0.39, "wind": -5.7, "dt": 1 / 144}
    end = pk.state_at(2.5, 2.3, t=19, **loop)
    assert pk.launch_to(end.x, end.y, time=19, **loop).speed == approx(2.5, rel=1e-6)
