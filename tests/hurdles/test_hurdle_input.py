"""Bad, extreme and unusual arguments, and what the results can do."""

import pickle
import signal
import threading
import warnings

import dask.array as da
import numpy as np
import pandas as pd
import pint
import pytest
import xarray as xr

import pykine as pk
from pykine import hurdles
from pykine.hurdles import Course

AIR = ["gravity", "quadratic_drag", "linear_drag", "wind"]
SIZES = ["speed", "hurdle_height", "thickness", "body_width", "margin", *AIR]
RUNNER = ["max_speed", "acceleration", "start_speed", "body_width", "dt"]
BRIEF = {"max_steps": 3000}
DRAG = {"quadratic_drag": 0.01}
# A call, arguments that work, the numbers that it takes, and a result that has NaN for no answer.
CALLS = {
    "window": (hurdles.window, {"speed": 8, "jump_speed": 6}, ["jump_speed", *SIZES], "width"),
    "stepped_window": (
        hurdles.window,
        {"speed": 8, "jump_speed": 6, "dt": 0.02, **BRIEF},
        ["jump_speed", "dt", *SIZES],
        "width",
    ),
    "min_jump": (hurdles.min_jump_speed, {"speed": 8}, ["width", *SIZES], None),
    "stepped_min_jump": (
        hurdles.min_jump_speed,
        {"speed": 8, "dt": 0.02, **BRIEF},
        ["width", "dt", *SIZES],
        None,
    ),
    "race": (hurdles.race, BRIEF, RUNNER + AIR, "x"),
    "plan": (hurdles.plan, BRIEF, ["max_jump_speed", "gravity", *RUNNER], "jump_speed"),
    "rhythm": (
        hurdles.rhythm,
        {"speed": 8, "jump_speed": 2},
        ["speed", "jump_speed", "spacing", "steps", "max_step", "max_cadence", "gravity"],
        "cadence",
    ),
}
each_call = pytest.mark.parametrize(("call", "base", "names", "field"), CALLS.values(), ids=CALLS)


def pick(result, field):
    return getattr(result, field) if field else result


@each_call
def test_nan_spoils_only_its_own_element(call, base, names, field):
    for name in names:
        others = base | (DRAG if name == "wind" else {})
        good = {"dt": 0.02, "steps": 3, "speed": 8, "jump_speed": 6}.get(name, 0.01)
        good = {"gravity": 9, "max_speed": 8, "acceleration": 3}.get(name, good)
        values = pick(call(**others | {name: [np.nan, good]}), field)
        assert np.isnan(values[0]).all(), name
        np.testing.assert_array_equal(values[1], pick(call(**others | {name: good}), field))


@each_call
def test_bad_numbers_are_named(call, base, names, field):
    for name in names:
        for bad in [np.inf, "1", 1j, 1e300] + ([] if name == "wind" else [-1]):
            with pytest.raises((ValueError, TypeError), match=name):
                call(**base | {name: bad})


@each_call
def test_extremes_end_in_an_answer_or_a_clear_error(call, base, names, field):
    rng = np.random.default_rng(0)
    extremes = [0.0, -0.0, 5e-324, 1e-300, 1e-50, 1e-20, 1e-6, 1.0, 1e6, 1e20, 1e50]
    for _ in range(150):
        chosen = {str(n): rng.choice(extremes) for n in rng.choice(names, rng.integers(1, 5))}
        with warnings.catch_warnings(action="ignore"):
            try:
                result = call(**base | chosen)
            except ValueError as error:
                assert any(name in str(error) for name in chosen)
                continue
        if call is hurdles.window:
            assert not result.near > result.far
            assert not result.width < 0
        elif call is hurdles.min_jump_speed:
            assert np.isnan(result) or 0 < result < np.inf
        elif call is hurdles.race:
            assert result.finished + (result.hit_index >= 0) + np.isnan(result.x) == 1
        elif call is hurdles.plan and result.slack > 0:
            chosen.pop("max_jump_speed", None)
            assert hurdles.race(policy=result.jumps, **chosen).finished, chosen


@each_call
def test_containers(call, base, names, field):
    def run(gravity):
        return pick(call(**base, gravity=gravity), field)

    gravity = np.array([9.0, 9.5, 10.0])
    expected = run(gravity)
    assert len(run(gravity[:0])) == 0
    assert list(run(pd.Series(gravity, index=list("abc"))).index) == list("abc")
    assert run(xr.DataArray(gravity, dims="planet")).dims[0] == "planet"
    assert run(np.ma.masked_array(gravity, [0, 1, 0])).mask[1].all()
    np.testing.assert_array_equal(run(da.from_array(gravity, chunks=2)).compute(), expected)
    np.testing.assert_allclose(run(pint.Quantity(100 * gravity, "cm/s^2")), expected)


def test_a_function_policy_stays_lazy():
    asked = []
    races = hurdles.race(policy=asked.append, max_speed=da.from_array(np.array([7.0, 8.0]), 1))
    assert not asked
    assert races.hit_index.compute().tolist() == [0, 0]


@pytest.mark.parametrize(
    "make",
    [
        lambda: hurdles.window([8, 9], 5, dt=0.01),
        lambda: hurdles.rhythm(8, 2),
        lambda: hurdles.race(policy=lambda state: None),
        lambda: hurdles.race(policy=lambda state: None, max_speed=[7, 8]),
        lambda: hurdles.race().path,
        lambda: hurdles.plan(),
    ],
)
def test_results_pickle_print_and_tabulate(make):
    result = make()
    assert pickle.loads(pickle.dumps(result)) == result
    assert "_setup" not in repr(result) + result._repr_html_()
    assert all(name in repr(result) for name in result.to_pandas().columns)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Course(50, [20, 10], 1), r"positions\[1\] = 10 are out of order"),
        (lambda: Course(50, [10, 10.1], 1), "overlap"),
        (lambda: Course(50, [10, 10], 1, 0), "overlap"),
        (lambda: Course(50, [10, 49.95], 1), r"positions\[1\].*past the finish"),
        (lambda: Course(50, [0.05], 1), "over the start"),
        (lambda: Course(50, [10, np.nan], 1), "nan at index 1"),
        (lambda: Course(50, [[10]], 1), "1-D"),
        (lambda: Course(50, [10], 0), "hurdle_height must be positive"),
        (lambda: hurdles.race("110"), "Did you mean '110m'"),
        (lambda: hurdles.race(110), "course must be"),
        (lambda: hurdles.race(policy="auto"), "'apex'"),
        (lambda: hurdles.race(policy=hurdles.plan()), r"\.jumps"),
        (lambda: hurdles.race(policy=(100, 5)), r"policy\[0\] must be a pair"),
        (lambda: hurdles.race(policy=[(1.5, 5)]), "whole number"),
        (lambda: hurdles.race(policy=[(-1, 5)]), "at least 0"),
        (lambda: hurdles.race(policy=[(1, -5)]), "jump_speed of policy"),
        (lambda: hurdles.race(policy=[(1, 5), (1, 4)]), "second jump in frame 1"),
        (lambda: hurdles.race(policy=lambda state: True), "must return a jump speed"),
        (lambda: hurdles.race(policy=lambda state: np.nan), "policy's jump speed"),
        (lambda: hurdles.race(dt=None), "dt must be a number"),
        (lambda: hurdles.race(collision="box"), "collision must be one of"),
        (lambda: hurdles.race(max_speed=[7, 8]).path, "one race.*max_speed"),
        (lambda: hurdles.race(max_speed=[7, 8]).animate(), "one race"),
        (lambda: hurdles.LiveRace(dt=[0.1, 0.2]), "one race.*dt"),
        (lambda: hurdles.LiveRace().advance(-1), "frames"),
        (lambda: hurdles.plan(max_speed=[7, 8]).jumps, "one plan"),
        (lambda: hurdles.plan(Course(50, [], 1)), "no hurdles"),
        (lambda: hurdles.window(8, 5, collision="frame"), "does nothing without dt"),
        (lambda: hurdles.window(8, 5, method="rk4"), "does nothing without dt"),
        (lambda: hurdles.window(8, 5, dt=0.1, rtol=1e-6), "does nothing with dt"),
        (lambda: hurdles.window(8, 5, gravity=0), "gravity must be positive"),
        (lambda: hurdles.rhythm(8, 2, steps=2.5), "whole number"),
        (lambda: hurdles.window(np.ones((10**6, 1)), np.ones(10**6)), "set_output_limit"),
    ],
)
def test_errors_name_the_cause(make, message):
    with pytest.raises((ValueError, TypeError), match=message):
        make()


def test_hurdles_may_touch():
    assert Course(0.8, [0.1, 0.3, 0.5, 0.7], 1).positions == (0.1, 0.3, 0.5, 0.7)


def test_a_tiny_dt_is_reported():
    for call in (hurdles.race, hurdles.plan, hurdles.LiveRace):
        with pytest.warns(pk.SimulationWarning, match="max_steps"):
            call(dt=1e-12)
    with pytest.warns(pk.SimulationWarning, match="1,000 of 1,000.*max_steps"):
        assert np.isnan(hurdles.window(np.full(1000, 8), 5, dt=1e-12).width).all()
    with pytest.warns(pk.SimulationWarning, match="every take-off"):
        assert hurdles.LiveRace(max_steps=1000).takeoff_zone(5) is None


@pytest.mark.parametrize(
    "call",
    [
        lambda **endless: hurdles.window(8, 5, **endless),
        lambda **endless: hurdles.min_jump_speed(8, **endless),
        hurdles.race,
        hurdles.plan,
        lambda **endless: hurdles.LiveRace(**endless).advance(2**53),
        lambda **endless: hurdles.LiveRace(**endless).takeoff_zone(5),
    ],
)
def test_ctrl_c_stops_a_call_that_would_take_hours(call):
    timer = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        call(dt=1e-12, max_steps=2**53)
    timer.join()
