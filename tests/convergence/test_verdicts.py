"""No integrator, right or wrong, is misjudged."""

import numpy as np
import pytest
from convergence.broken_steppers import BROKEN
from convergence.sound_steppers import SOUND, eighth_order, euler_in_place, rk4

import pykine as pk
from pykine.convergence import Problem, diagnose, study
from pykine.convergence._cases import built_in
from pykine.convergence._verdict import judge


@pytest.mark.parametrize("name", [name for name in SOUND if not SOUND[name].method])
def test_a_right_integrator_has_its_order(name):
    stepper = SOUND[name]
    found = study(stepper.function, form=stepper.form)
    assert found.verdict == "converges"
    assert found.order == pytest.approx(stepper.order, abs=0.15 if stepper.order <= 4 else 0.35)


@pytest.mark.parametrize("name", [name for name in SOUND if SOUND[name].method])
def test_a_copy_of_a_built_in_is_recognised(name):
    stepper = SOUND[name]
    found = diagnose(stepper.function, form=stepper.form)
    assert found.method == stepper.method
    assert found.order == pytest.approx(stepper.order, abs=0.15)


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_integrator_is_caught_and_explained(name):
    stepper = BROKEN[name]
    found = diagnose(stepper.function, form=stepper.form)
    if isinstance(stepper.found, tuple):
        assert found.verdict in stepper.found
        assert np.isnan(found.order)
    else:
        assert found.order == pytest.approx(stepper.found, abs=0.15)
        assert stepper.found < stepper.meant
    assert stepper.words in found.cause


@pytest.mark.parametrize("problem", ["drag", "oscillator", "pendulum", "driven"])
@pytest.mark.parametrize("method", pk.METHODS)
def test_built_in_methods_have_their_stated_orders(method, problem):
    assert study(method, problem=problem).order == pytest.approx(pk.METHODS[method].order, abs=0.05)


@pytest.mark.parametrize("stepper", ["midpoint", "heun", "verlet", "rk4", rk4])
def test_an_exact_method_is_not_taken_for_a_bug(stepper):
    found = study(stepper, problem="vacuum")
    assert found.verdict == "exact"
    assert np.isnan(found.order)


def test_too_few_runs_above_round_off_give_no_wrong_order():
    found = study(eighth_order)
    assert found.verdict == "unclear" or found.order == pytest.approx(8, abs=0.5)
    assert study("rk4", dt=[0.1, 0.05]).verdict == "unclear"


@pytest.mark.parametrize(("defect", "verdict"), [(1e-8, "stalls"), (1e-11, "converges")])
def test_only_a_negligible_plateau_is_forgiven(defect, verdict):
    assert study(lambda f, t, y, dt: rk4(f, t, y, dt * (1 + defect))).verdict == verdict


def test_no_order_is_invented_from_noise():
    random, dt = np.random.default_rng(1), 4 / 2.0 ** np.arange(4, 13)
    for level in (1e-12, 1e-8, 1e-3):
        for _ in range(300):
            error = level * random.lognormal(0, 1, dt.size)
            assert judge(built_in("driven"), dt, error).verdict != "converges"


def test_an_order_that_is_giving_way_to_a_lower_one_is_not_reported():
    dt = 4 / 2.0 ** np.arange(4, 13)
    assert judge(built_in("driven"), dt, dt**2 + 3e-4 * dt).verdict == "unclear"


def test_textbook_verlet_passes_but_is_told_about_drag():
    found = diagnose(SOUND["textbook_verlet"].function, form="game")
    assert (round(found.order), round(found.drag_order), found.trend) == (2, 1, "bounded")
    assert "velocity + acceleration*dt" in found.cause


def test_explicit_euler_is_told_its_update_order():
    assert "update order" in diagnose(SOUND["position_first"].function, form="game").cause


def test_a_reversed_drag_that_the_pendulum_cannot_show_is_found():
    def step(position, velocity, acceleration, dt):
        velocity = velocity + acceleration(position, -velocity) * dt
        return position + velocity * dt, velocity

    found = diagnose(step, form="game")
    assert np.isnan(found.drag_order)
    assert "drag's sign is reversed" in found.cause


@pytest.mark.parametrize("name", ["symplectic_euler_by_index", "on_plain_numbers"])
def test_a_stepper_for_one_dimension_meets_drag_in_one_dimension(name):
    found = diagnose(SOUND[name].function, form=SOUND[name].form)
    assert found.drag_order == pytest.approx(1, abs=0.05)


@pytest.mark.parametrize("name", ["kutta3", "dormand_prince", "ab3"])
def test_a_right_integrator_is_not_accused(name):
    found = diagnose(SOUND[name].function, form=SOUND[name].form)
    assert found.cause == f"No fault found for a method of order {SOUND[name].order}."
    assert found.method is None


def test_a_problem_that_is_not_smooth_has_a_fractional_order():
    root = Problem(lambda t, y: t**0.5, 0, 1, exact=lambda t: t**1.5 / 1.5)
    assert study("rk4", problem=root, dt=2.0 ** -np.arange(3, 9)).order == pytest.approx(1.5, 1e-3)


def test_a_stiff_problem_is_refined_until_the_method_is_stable():
    stiff = Problem(lambda t, y: -400 * y, 1, 1, exact=lambda t: np.exp(-400 * t))
    found = study(euler_in_place, problem=stiff)
    assert found.error[0] > 1e6
    assert found.order == pytest.approx(1, abs=0.1)


def test_a_loop_with_sub_steps_is_refined_below_them():
    def step(position, velocity, acceleration, dt):
        count = int(np.ceil(dt * 240))
        for _ in range(count):
            velocity += acceleration(position, velocity) * dt / count
            position += velocity * dt / count
        return position, velocity

    found = diagnose(step, form="game")
    assert (found.order, found.drag_order) == pytest.approx((1, 1), abs=0.05)
    assert "sub-steps" in found.cause


def test_a_verlet_that_keeps_its_last_force_is_told_so():
    kept = {}

    def step(position, velocity, acceleration, dt):
        old = kept.get(position.size, 0)
        position += velocity * dt + old * dt**2 / 2
        new = kept[position.size] = acceleration(position, velocity)
        return position, velocity + (old + new) * dt / 2

    assert "keeps something from one run to the next" in diagnose(step, form="game").cause


def test_the_iterations_of_an_implicit_method_are_not_taken_for_stages():
    def trapezoid(f, t, y, dt):
        slope = f(t, y)
        old, new = y, y + dt * f(t + dt, y)
        while np.abs(new - old).max() > 1e-13:
            old, new = new, y + dt / 2 * (slope + f(t + dt, new))
        return new

    assert diagnose(trapezoid).cause == "No fault found for a method of order 2."


def test_a_wrong_exact_solution_is_suspected_too():
    slip = Problem(lambda t, y: -y, 1, 1, exact=lambda t: np.exp(-1.01 * t))
    assert "exact(t)" in study("explicit_euler", problem=slip).reason
