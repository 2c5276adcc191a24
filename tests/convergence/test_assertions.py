"""pykine.testing: what passes, what fails, and what the failure says."""

import itertools
import math
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pint
import pytest
from convergence.broken_steppers import BROKEN
from convergence.game_loops import PER_FRAME, STEP_ERROR, jump_height
from convergence.sound_steppers import SOUND, rk4, rk4_solver, velocity_first
from scipy.integrate import solve_ivp

import pykine as pk
from pykine.testing import (
    assert_energy_bounded,
    assert_flight,
    assert_frame_rate_independent,
    assert_order,
)

COUNT = itertools.count()


def failure(assertion, *arguments, **options):
    with pytest.raises(AssertionError) as caught:
        assertion(*arguments, **options)
    return " ".join(str(caught.value).split())


def run_python(*arguments, cwd):
    """Run a fresh interpreter that imports this pykine."""
    environment = os.environ | {"PYTHONPATH": str(Path(pk.__file__).parents[1])}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)


def test_only_the_true_order_passes():
    assert_order("heun", 2)
    assert "order 1, but it converges at order 2.00" in failure(assert_order, "heun", 1)
    assert "order 3, but it converges at order 2.00" in failure(assert_order, "heun", 3)
    assert "exact on this problem" in failure(assert_order, "heun", 2, problem="vacuum")


def test_a_failure_shows_the_table_and_the_diagnosis():
    text = failure(assert_order, BROKEN["rk4_last_stage_takes_half_a_step"].function, 4)
    assert "but it converges at order 1.0" in text
    assert "dt error slope evaluations 0.25 " in text
    assert "Its stages are at 0, 0.5, 0.5, 0.5" in text


def test_a_stepper_for_its_own_problem_only_still_gets_its_table():
    decay = pk.convergence.Problem(lambda t, y: -y, 1, 1)
    text = failure(assert_order, lambda f, t, y, dt: float(y) * (1 - dt), 2, problem=decay)
    assert "converges at order 1.00" in text
    assert "On your problem it converges at order 1.00, but on one equation it stalls" in text


def never_ends(f, t, y, dt):
    while True:
        f(t, y)


@pytest.mark.parametrize(
    ("step", "form", "words"),
    [
        (lambda f, t, y, dt: None, "ode", "returned None"),
        (lambda x, v, a, dt: None, "game", "returned None"),
        (lambda f, y0, t: None, "solver", "returned None"),
        (lambda f, t, y, dt: y[0], "ode", "wrong shape"),
        (lambda f, t, y, dt: list(y) + list(dt * f(t, y)), "ode", "+ joins lists"),
        (lambda x, v, a, dt: (x, v, a(x, v)), "game", "the pair (position, velocity)"),
        (lambda f, y0, t: np.transpose(rk4_solver(f, y0, t)), "solver", "Transpose"),
        (lambda f, y0, t: rk4_solver(f, y0, t)[1:], "solver", "first row is y0"),
        (lambda f, t, y, dt: y + 1j, "ode", "real numbers"),
        (lambda f, t, y, dt: y * np.nan, "ode", "NaN"),
        (lambda f, t, y, dt: y + dt * f(y, t), "ode", "f(y, t)"),
        (lambda y, dt: y, "ode", "wrong arguments"),
        (never_ends, "ode", "never ends"),
        (velocity_first, "ode", "Pass form='game'"),
        (velocity_first, "solver", "Pass form='game'"),
        (rk4, "game", "Pass form='ode'"),
        (rk4_solver, "ode", "Pass form='solver'"),
    ],
)
def test_a_stepper_that_breaks_its_form_is_told_how(step, form, words):
    assert words in failure(assert_order, step, 1, form=form)
    assert words in failure(assert_energy_bounded, step, form=form)


def test_the_steppers_own_exception_comes_through():
    with pytest.raises(ZeroDivisionError) as caught:
        assert_order(lambda f, t, y, dt: 1 / 0, 1)
    assert "step(f, t, y, dt)" in caught.value.__notes__[0]


def test_energy_must_neither_grow_nor_fade():
    assert_energy_bounded(velocity_first, form="game")
    text = failure(assert_energy_bounded, SOUND["position_first"].function, form="game")
    assert "gains energy" in text
    assert "update order" in text
    assert "loses energy" in failure(assert_energy_bounded, rk4)


def test_a_higher_order_passes_only_on_request():
    assert_order("rk4", 2, at_least=True)
    assert_order("heun", 2, at_least=True, problem="vacuum")
    assert "order 3 or more, but" in failure(assert_order, "heun", 3, at_least=True)
    stalls = BROKEN["rk4_sixth_typed_short"].function
    assert "it stalls" in failure(assert_order, stalls, 1, at_least=True)


def test_the_orbit_has_its_say_unless_a_problem_is_named():
    step = BROKEN["rk4_one_axis_at_a_time"].function
    assert "on orbit." in failure(assert_order, step, 4, form="game")
    assert_order(step, 4, form="game", problem="pendulum")


def test_energy_on_other_problems():
    assert_energy_bounded(velocity_first, form="game", problem="orbit")
    assert "loses energy on orbit" in failure(assert_energy_bounded, "rk4", problem="orbit")
    spring = {"f": lambda t, y: [y[1], -y[0]], "y0": [1, 0], "energy": lambda y: y @ y}
    assert_energy_bounded("verlet", problem=pk.convergence.Problem(t_end=250, **spring))
    short = pk.convergence.Problem(t_end=1.5, **spring)
    assert "too short" in failure(assert_energy_bounded, "verlet", problem=short)
    with pytest.raises(ValueError, match="no conserved energy"):
        assert_energy_bounded("verlet", problem="drag")


@pytest.mark.parametrize("name", PER_FRAME)
def test_what_acts_once_per_frame_gets_its_cure_in_numbers(name):
    run, cure = PER_FRAME[name]
    text = failure(assert_frame_rate_independent, run)
    assert "acts once per frame" in text
    assert cure in text
    assert "integrator" not in text


@pytest.mark.parametrize("name", STEP_ERROR)
def test_an_error_that_shrinks_with_the_step_is_told_from_that(name):
    text = failure(assert_frame_rate_independent, STEP_ERROR[name])
    assert ("whole frames" if "whole_frame" in name else "integrator's own error") in text
    assert "per frame" not in text


def test_a_loop_that_never_ends_at_a_higher_rate_is_cut_short():
    def time_to_cross(dt):
        x = t = 0
        while x < 300:
            x, t = x + int(250 * dt), t + dt
        return t

    debugger = sys.gettrace()
    assert "At 480 fps it fails" in failure(assert_frame_rate_independent, time_to_cross)
    assert sys.gettrace() is debugger


def test_an_euler_jump_depends_on_the_frame_rate_unless_it_is_tuned():
    rates = (30, 60, 120)
    text = failure(assert_frame_rate_independent, jump_height, rates=rates)
    assert all(f"{rate} fps {jump_height(1 / rate):.8g}" in text for rate in rates)
    assert "integrator's own error" in text
    assert_frame_rate_independent(
        lambda dt: jump_height(dt, pk.jump_speed(1.25, dt=dt)), rates=rates, rtol=1e-9
    )


@pytest.mark.parametrize(
    ("run", "words"),
    [
        (lambda dt: 0.999 ** round(1 / dt), "per frame and not per second"),
        (lambda dt: [1000, 0.001 / dt], "at index 1"),
        (lambda dt: np.zeros(round(1 / dt)), "different shapes"),
        (lambda dt: min(dt, 1 / 50) * round(1 / dt), "No experiment shows why"),
        (lambda dt: next(COUNT), "keeps something from one run"),
        (lambda dt: None, "returned None"),
        (lambda dt: np.nan, "NaN"),
        (lambda dt: 1e308 * (-1) ** (dt > 0.01), "depends on the frame rate"),
    ],
)
def test_frame_rate_failures(run, words):
    assert words in failure(assert_frame_rate_independent, run)


def test_zeros_and_atol():
    assert_frame_rate_independent(lambda dt: [0, 1e-15 * dt, 3])
    assert_frame_rate_independent(lambda dt: 1e-3 * dt, atol=1e-4)
    with pytest.raises(ValueError, match="two or more"):
        assert_frame_rate_independent(jump_height, rates=(60, 60))


def scipy_range(height=0.0, drag=0.0, wind=0.0, gravity=9.81):
    def slope(t, s):
        rate = drag * math.hypot(s[2] - wind, s[3])
        return [s[2], s[3], -rate * (s[2] - wind), -gravity - rate * s[3]]

    def ground(t, s):
        return s[1]

    ground.terminal, ground.direction = True, -1

    def fn(speed, angle):
        start = [0, height, speed * math.cos(angle), speed * math.sin(angle)]
        return solve_ivp(slope, (0, 1e3), start, events=ground, rtol=1e-8, atol=1e-9).y[0, -1]

    return fn


def cannon(dt, drag=lambda vx, vy: (0, 0), damping=1.0):
    """Explicit Euler, with the landing interpolated."""

    def fn(speed, angle):
        x, y, vx, vy = 0, 0, speed * math.cos(angle), speed * math.sin(angle)
        while y + vy * dt >= 0:
            (ax, ay), x, y = drag(vx, vy), x + vx * dt, y + vy * dt
            vx, vy = (vx + ax * dt) * damping, (vy + (ay - 9.81) * dt) * damping
        return x - vx * y / vy

    return fn


def thin_air(vx, vy):
    return -4e-5 * math.hypot(vx, vy) * vx, -4e-5 * math.hypot(vx, vy) * vy


@pytest.mark.parametrize("dt", [0.1, 0.037])
@pytest.mark.parametrize("cases", [None, [(700, 0.7)]])
def test_a_right_cannon_with_a_long_step_is_told_of_the_step(dt, cases):
    text = failure(assert_flight, cannon(dt, thin_air), quadratic_drag=4e-5, rtol=1e-5, cases=cases)
    assert "too large a step" in text.lower()
    assert "sign" not in text


def test_right_flights_pass():
    assert_flight(scipy_range(2, 0.02, -4), height=2, quadratic_drag=0.02, wind=-4, rtol=1e-6)
    assert_flight(scipy_range(-3, 0.01), height=-3, quadratic_drag=0.01)
    assert_flight(lambda v, a: 2 * v * math.sin(a) / 981, quantity="time", gravity=981)
    assert_flight(lambda v, a: -a, quantity="impact_angle", degrees=True)
    assert_flight(lambda v, a: max(v * math.sin(a), 0) / 9.81, quantity="apex_time", height=1)
    for table in (list, np.array, pd.DataFrame):
        assert_flight(lambda v, a: 10, gravity=10, cases=table([(10, math.pi / 4)]))
    units = pint.get_application_registry()
    assert_flight(lambda v, a: -a * units.deg, quantity="impact_angle", degrees=True)
    assert_flight(lambda v, a: 10, gravity=10, cases=[(units("36 km/h"), units("45 deg"))])


@pytest.mark.parametrize(
    ("fn", "air", "words"),
    [
        (scipy_range(), {"height": 2}, "ignores the height"),
        (scipy_range(), {"quadratic_drag": 0.01}, "ignores drag"),
        (scipy_range(drag=0.02), {"quadratic_drag": 0.01}, "2 times the right one"),
        (scipy_range(drag=-0.001), {"quadratic_drag": 0.001}, "drag's sign"),
        (scipy_range(drag=0.01, wind=-3), {"quadratic_drag": 0.01, "wind": 3}, "wind's sign"),
        (scipy_range(gravity=10), {}, "gravity to be 10"),
        (lambda v, a: scipy_range()(v, math.radians(a)), {}, "degrees=True"),
        (lambda v, a: 2 * v * math.cos(a) / 9.81, {"quantity": "time"}, "sine and cosine"),
        (lambda v, a: pk.flight(v, a, dt=0.01, landing="frame").range, {}, "too large a step"),
        (scipy_range(drag=0.003), {"quadratic_drag": 0.02}, "quadratic_drag=0.003,"),
        (
            cannon(0.002, lambda vx, vy: (-0.02 * vx * abs(vx), -0.02 * vy * abs(vy))),
            {"quadratic_drag": 0.02},
            "each axis has a drag of its own",
        ),
        (cannon(1 / 60, damping=0.99), {}, "per frame at 60 fps"),
        (lambda v, a: v * math.sin(a) / 9.81, {"quantity": "time"}, "multiplied by 0.5"),
        (lambda v, a: v * math.sin(2 * a) / 9.81, {}, "No known mistake"),
        (lambda v, a: math.nan, {}, "NaN"),
        (lambda v, a: np.ma.masked, {}, "NaN"),
        (lambda v, a: 1, {"cases": [(0, 0)]}, "No known mistake"),
        (lambda v, a: None, {}, "returned None"),
    ],
)
def test_wrong_flights_fail_with_their_cause(fn, air, words):
    assert words in failure(assert_flight, fn, **air)


@pytest.mark.parametrize(
    "options",
    [{"quantity": "rang"}, {"gravity": 0}, {"height": [1, 2]}, {"rtol": np.nan}, {"cases": []}],
)
def test_assert_flight_refuses_bad_arguments(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        assert_flight(scipy_range(), **options)


def test_it_needs_neither_pytest_nor_scipy(tmp_path):
    script = (
        "import sys; sys.modules.update(pytest=None, scipy=None, matplotlib=None)\n"
        "import pykine as pk; pk.testing.assert_order('rk4', 3)"
    )
    assert "AssertionError: rk4 should" in run_python("-c", script, cwd=tmp_path).stderr


def test_the_notebooks_handout_marks_a_submission(tmp_path):
    notebook = Path(__file__).parents[2] / "notebooks" / "05_check_your_integrator.ipynb"
    for cell in nbformat.read(notebook, 4).cells:
        magic, _, body = cell.source.partition("\n")
        if magic.startswith("%%writefile"):
            (tmp_path / magic.split()[1]).write_text(body + "\n")
    pytest_there = ("-B", "-m", "pytest", "-q", "-p", "no:cacheprovider")
    assert "4 passed" in run_python(*pytest_there, cwd=tmp_path).stdout

    submission = tmp_path / "submission.py"
    submission.write_text(submission.read_text().replace("y + dt * k3", "y + dt / 2 * k3"))
    report = run_python(*pytest_there, cwd=tmp_path).stdout
    assert "1 failed, 3 passed" in report
    assert ">       assert_order(rk4_step, 4)" in report
    assert "_steppers.py" not in report  # the traceback ends at the user's line
