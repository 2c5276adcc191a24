"""error, solve, max_step, energy and compare: their values, their inputs and their results."""

import pickle
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor

import dask.array as da
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from convergence.broken_steppers import BROKEN
from convergence.sound_steppers import SOUND, euler_in_place, rk4
from hypothesis import given, settings
from hypothesis import strategies as st

import pykine as pk
from pykine.convergence import Problem, compare, diagnose, energy, error, max_step, solve, study


def test_the_error_is_the_largest_over_the_run_and_the_state():
    z = (1 - 0.1j) ** np.arange(81) - np.exp(-0.1j * np.arange(81))  # Euler's x + iv, less the true
    expected = max(abs(z.real).max(), abs(z.imag).max())
    for stepper in ("explicit_euler", euler_in_place):
        assert error(stepper, 0.1, problem="oscillator") == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(("dt", "steps"), [(0.3, 14), (0.1, 40), (4 / 49, 49), (1e9, 1)])
def test_dt_shrinks_to_divide_the_run(dt, steps):
    run = solve("heun", dt)
    assert (run.t.size, run.t[-1]) == (steps + 1, 4)
    assert error("heun", dt) == np.abs(run.y - run.reference).max()


@pytest.mark.parametrize("stepper", ["rk4", rk4])
def test_error_broadcasts_and_keeps_the_kind_of_array(stepper):
    dt = np.array([0.2, np.nan, 0.1])
    expected = [error(stepper, 0.2), np.nan, error(stepper, 0.1)]
    assert type(expected[0]) is float
    for wrap in (np.array, pd.Series, xr.DataArray, da.from_array, np.ma.masked_invalid):
        found = error(stepper, wrap(dt))
        assert type(found) is type(wrap(dt))
        np.testing.assert_array_equal(np.asarray(found), expected)
    assert error(stepper, np.full((2, 3), 0.5)).shape == (2, 3)
    assert error(stepper, []).shape == (0,)


@pytest.mark.parametrize("stepper", ["rk4", rk4])
def test_a_run_that_is_too_long_gives_nan_and_one_warning(stepper):
    with pytest.warns(pk.SimulationWarning, match="2 of 3 elements.*max_steps") as caught:
        found = error(stepper, [1e-50, 0.1, 1e-9])
    assert np.isnan(found).tolist() == [True, False, True]
    assert [warning.filename for warning in caught] == [__file__]
    with pytest.raises(ValueError, match="raise max_steps"):
        solve(stepper, 1e-9)


def test_a_run_that_overflows_says_so():
    stepper = BROKEN["divides_by_dt"].function
    with pytest.warns(pk.SimulationWarning, match="diverged"):
        assert np.isnan(error(stepper, 0.01))
    with pytest.warns(pk.SimulationWarning, match="diverged"):
        assert np.isnan(solve(stepper, 0.01).y[:, -1]).all()
    with pytest.warns(pk.SimulationWarning, match="diverged"):
        assert energy("verlet", 2.5, t_end=2000).trend == "gains"


@settings(max_examples=40)
@given(st.floats() | st.floats(1e-3, 10), st.sampled_from([error, solve, energy, max_step]))
def test_any_number_gives_an_answer_a_warning_or_a_clear_error(number, call):
    with warnings.catch_warnings(action="ignore", category=pk.SimulationWarning):
        try:
            found = call("verlet", number, max_steps=5000)
        except ValueError as refusal:
            assert str(refusal).startswith(("dt", "tolerance"))
        else:
            assert not (np.asarray(getattr(found, "t", found)) < 0).any()


@pytest.mark.parametrize(
    ("stepper", "tolerance"),
    [("explicit_euler", 1e-4), ("verlet", 0.3), ("verlet", 1e-7), ("rk4", 1e-10), (rk4, 1e-6)],
)
def test_max_step_is_the_largest_that_passes(stepper, tolerance):
    dt = max_step(stepper, tolerance)
    assert error(stepper, dt) <= tolerance < error(stepper, 4 / (round(4 / dt) - 1))


def test_max_step_when_any_step_or_none_will_do():
    assert max_step("verlet", 1e-9, problem="vacuum") == 4
    assert np.isnan(max_step("rk4", [1e-18, np.nan])).all()
    assert np.isnan(max_step(BROKEN["order1_fixed_dt"].function, 1e-3))
    with pytest.warns(pk.SimulationWarning, match="max_steps"):
        assert np.isnan(max_step("explicit_euler", 1e-9))


@pytest.mark.parametrize("name", [name for name in SOUND if not SOUND[name].trend])
def test_the_energy_trend_of_a_method_of_high_order(name):
    stepper = SOUND[name]  # once its start has died away, a linear method scales every step alike
    spring = Problem(lambda t, y: [y[1], -y[0]], [1, 0], 100)
    x, v = solve(stepper.function, 0.25, problem=spring, form=stepper.form, reference=False).y
    expected = "gains" if np.hypot(x[-1], v[-1]) > np.hypot(x[200], v[200]) else "loses"
    assert energy(stepper.function, 0.25, form=stepper.form).trend == expected


@pytest.mark.parametrize("problem", ["oscillator", "pendulum"])
def test_the_trend_holds_across_step_sizes(problem):
    trends = dict.fromkeys(["explicit_euler", "midpoint", "heun"], "gains") | {"rk4": "loses"}
    for dt in np.geomspace(0.02, 1, 15):
        for method in pk.METHODS:
            assert energy(method, dt, problem=problem).trend == trends.get(method, "bounded")


def test_explicit_eulers_energy_grows_by_its_known_factor():
    run = energy("explicit_euler", 0.125)
    np.testing.assert_allclose(run.energy, 0.5 * (1 + 0.125**2) ** np.arange(2001), rtol=1e-11)


@pytest.mark.parametrize(
    ("factor", "trend"), [(1 - 1e-10, "loses"), (1 + 1e-10, "gains"), (0, "loses"), (1.3, "gains")]
)
def test_a_drift_is_found_under_the_wobble(factor, trend):
    def step(*arguments):
        return np.multiply(factor, SOUND["velocity_first"].function(*arguments))

    assert energy(step, 0.25, form="game").trend == trend


def test_energy_on_an_orbit_of_the_users():
    orbit = Problem(
        lambda t, y: [*y[2:], *(-y[:2] / np.hypot(*y[:2]) ** 3)],
        [0.7, 0, 0, (1.3 / 0.7) ** 0.5],
        150,
        energy=lambda y: y[2:] @ y[2:] / 2 - 1 / np.hypot(*y[:2]),
    )
    assert energy("verlet", 0.1, problem=orbit).trend == "bounded"
    assert energy("rk4", 0.1, problem=orbit).trend == "loses"


def test_part_of_a_wobble_is_not_taken_for_a_drift():
    def trend(method, orbits):
        orbit = Problem(
            lambda t, y: [*y[2:], *(-y[:2] / np.hypot(*y[:2]) ** 3)],
            [0.4, 0, 0, 2],  # its eccentricity is 0.6
            2 * np.pi * orbits,
            energy=lambda y: y[2:] @ y[2:] / 2 - 1 / np.hypot(*y[:2]),
        )
        return energy(method, 0.02, problem=orbit).trend

    trends = [trend("semi_implicit_euler", orbits) for orbits in (0.3, 0.9, 1.5, 3)]
    assert set(trends) == {"bounded", "unclear"}
    assert trend("explicit_euler", 1) == energy("explicit_euler", 0.1, t_end=1).trend == "gains"
    assert energy("semi_implicit_euler", 0.1, problem="vacuum").trend == "loses"


@pytest.mark.parametrize("problem", [None, "drag"])
@pytest.mark.parametrize("failure", [ZeroDivisionError("by zero"), KeyError(3)])
def test_compare_names_the_stepper_that_raises(failure, problem):
    def step(f, t, y, dt):
        raise type(failure)(*failure.args)

    with pytest.raises(type(failure), match="stepper 'mine'"):
        compare({"theirs": "heun", "mine": step}, problem=problem)


def test_results_keep_nothing_that_the_caller_can_change():
    y0, dt, rows = np.array([1.0, 0]), np.array([0.5, 0.25, 0.125]), np.ones((17, 2))
    problem = Problem(lambda t, y: [y[1], -y[0]], y0, 8)
    run = solve(lambda f, y0, t: rows, 0.5, problem=problem, form="solver")
    found = study("heun", problem=problem, dt=dt)
    before = pickle.dumps((run, found))
    y0[:], dt[:], rows[:] = 7, 7, 7
    assert pickle.dumps((run, found)) == before


def test_compare_shares_one_problem_between_forms():
    results = compare(["rk4", (SOUND["leapfrog"].function, "game"), "rk4"])
    assert list(results) == ["rk4", "leapfrog", "rk4 (2)"]
    assert results["rk4"] == study("rk4", problem="pendulum")
    assert results.to_pandas().order.round().tolist() == [4, 2, 4]


def test_evaluations_are_counted():
    assert study(rk4, dt=[0.5, 1, 0.25, 1]).evaluations.tolist() == [16, 32, 64]
    assert study("heun", dt=[1]).evaluations.tolist() == [8]


@pytest.mark.parametrize(
    "make",
    [
        lambda stepper: study(stepper),
        lambda stepper: solve(stepper, 0.1),
        lambda stepper: energy(stepper, 0.01),
        lambda stepper: diagnose(stepper),
        lambda stepper: compare({"<b>$_{": stepper, "again": stepper}),
    ],
)
@pytest.mark.parametrize("stepper", ["rk4", BROKEN["returns_nan"].function], ids=["right", "nan"])
def test_results_pickle_print_tabulate_and_draw(make, stepper):
    with warnings.catch_warnings(action="ignore", category=pk.SimulationWarning):
        result = make(stepper)
    assert pickle.loads(pickle.dumps(result)) == result
    assert len(repr(result)) < 1500
    assert "<b>" not in result._repr_html_()
    assert len(result.to_pandas())
    for plot in ("plot", "plot_work"):
        if hasattr(result, plot):
            ax = getattr(result, plot)()
            ax.figure.draw_without_rendering()
            assert ax.get_xlabel() and ax.lines


def test_the_order_plot_shows_the_errors_a_guide_and_the_floor():
    found = study("heun")
    ax = found.plot()
    curve, guide = (np.log(line.get_xydata()) for line in ax.lines)
    np.testing.assert_allclose(np.exp(curve), np.c_[found.dt, found.error])
    assert np.polyfit(*guide.T, 1)[0] == pytest.approx(2)
    assert ax.get_legend_handles_labels()[1] == ["heun: order 2.00", "round-off"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: study("rk5"), "Did you mean 'rk4'"),
        (lambda: study(4), "stepper must be a name"),
        (lambda: study("rk4", form="games"), "Did you mean 'game'"),
        (lambda: study("rk4", problem="pendulm"), "Did you mean 'pendulum'"),
        (lambda: study("rk4", problem=min), "or a Problem"),
        (lambda: study("rk4", dt=0.1), "1-D"),
        (lambda: study("rk4", dt=[]), "at least one"),
        (lambda: study("rk4", dt=[0.1, -0.0]), "dt must be positive.*index 1"),
        (lambda: study("rk4", max_steps=10), "does nothing without dt"),
        (lambda: solve("rk4", [0.1, 0.2]), "one number"),
        (lambda: energy("rk4", 0.1, problem="drag"), "no conserved energy"),
        (lambda: energy("rk4", 1e-6, max_steps=10**9), "GiB"),
        (lambda: compare("rk4"), "list or a dict"),
        (lambda: compare([]), "at least one"),
        (lambda: solve("rk4", 1, reference="no"), "True or False"),
        (lambda: solve("rk4", 1).plot(kind="path"), "kind must be one of"),
        (lambda: solve("rk4", 1, problem=Problem(max, 1, 1)).plot(kind="phase"), "two or more"),
    ],
)
def test_bad_arguments_are_refused(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_threads_that_overlap_hide_no_warning_of_another_and_leave_no_filter():
    inside, go_on = ([threading.Event(), threading.Event()] for _ in range(2))

    def limit(i):
        def step(f, t, y, dt):
            if dt == 1 / 64:  # only the quiet part of the call has this step
                inside[i].set()
                go_on[i].wait(60)
                warnings.warn("nobody asked for this run", stacklevel=1)
            return y + dt * f(t, y)

        return pk.convergence.stability(step).real

    filters, limits = warnings.filters[:], []
    with ThreadPoolExecutor(2) as pool:
        for i in range(2):
            limits.append(pool.submit(limit, i))
            assert inside[i].wait(60)
        try:
            with pytest.raises(pk.SimulationWarning):  # the suite makes every warning an error
                error("rk4", 1e-9)
        finally:
            for i in range(2):  # the first in is the first out
                go_on[i].set()
                assert limits[i].result() == pytest.approx(2)
    assert warnings.filters == filters


def test_a_masked_state_is_missing_and_not_what_lies_under_the_mask():
    with pytest.warns(pk.SimulationWarning, match="diverged"):
        assert np.isnan(error(lambda *given: np.ma.masked_greater(rk4(*given), 0), 0.5))
