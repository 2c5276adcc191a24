"""Functions in their authors' own signatures."""

import pickle

import astropy.units as units
import numpy as np
import pytest
from convergence.sound_steppers import adams, rk4, rk4_solver

import pykine as pk
from pykine.convergence import Problem, adapt, compare, diagnose, energy, solve
from pykine.testing import assert_order


def rows(f, y0, t0, t_end, steps):
    return np.array(rk4_solver(f, y0, np.linspace(t0, t_end, steps + 1)))


def with_a_short_last_step(f, t, t_end, y, dt):
    ts, ys = [t], [y]
    while t < t_end:
        h = min(dt, t_end - t)
        y, t = rk4(f, t, y, h), t + h
        ts.append(t)
        ys.append(y)
    return ts, ys


def pair(acceleration, x, v, t, dt):
    def slope(t, y):
        return np.array([y[1], acceleration(y[0], y[1], t)])

    return rk4(slope, t, np.array([x, v]), dt)


RK4 = {
    "t, y, dt, f(t, y) -> t, y": lambda t, y, h, f: (t + h, rk4(f, t, y, h)),
    "y, t, f(y, t), h=dt -> y, _": lambda y, t, f, *, h: (rk4(lambda t, y: f(y, t), t, y, h), None),
    "f(y), y, dt -> y": lambda f, y, h: rk4(lambda t, y: f(y), 0, y, h),
    "f(y, t), y0, t -> y": lambda f, y0, t: rk4_solver(lambda t, y: f(y, t), y0, t),
    "f(t, y), y0, t0, t_end, steps -> y": rows,
    "f(t, y), (t0, t_end), y0, points -> times, y": lambda f, span, y0, n: (
        np.linspace(*span, n),
        rows(f, y0, *span, n - 1).T,
    ),
    "f(t, y), y0, dt, steps -> y": lambda f, y0, h, n: rows(f, y0, 0, n * h, n)[-1],
    "f(t, y), y0, times -> t, y": lambda f, y0, t: (t[1:], rk4_solver(f, y0, t)[1:]),
    "f(t, y), t0, t_end, y0, dt -> t, y": with_a_short_last_step,
    "acceleration(x, v, t), x, v, t, dt -> x, v": pair,
    "x, v, acceleration(v, x), dt -> (x, v)": lambda x, v, a, dt: pair(
        lambda x, v, t: a(v, x), x, v, 0, dt
    ),
}


@pytest.mark.parametrize("signature", RK4)
def test_rk4_is_rk4_in_any_signature(signature):
    stepper = adapt(RK4[signature], signature)
    assert_order(stepper, 4)
    found, expected = solve(stepper, 0.1, problem="driven"), solve("rk4", 0.1)
    np.testing.assert_allclose(found.y, expected.y, rtol=0, atol=1e-13)


def test_it_carries_its_form_and_is_called_as_that_form_is():
    step = adapt(
        lambda a, dt, v, x: (x + v * dt, v + a(x) * dt), "acceleration(x), dt, v, x -> x, v"
    )
    assert step.form == "game"
    assert np.ravel(step(1.0, 2.0, lambda x, v: -x, 0.5)).tolist() == [2, 1.5]
    assert np.ravel(step(100 * units.cm, 2.0, lambda x, v: -x, 0.5)).tolist() == [2, 1.5]
    solver = pickle.loads(pickle.dumps(adapt(rows, "f(t, y), y0, t0, t_end, steps -> y")))
    assert [round(s.order) for s in compare([step, solver]).studies.values()] == [1, 4]
    with pytest.raises(ValueError, match="depends on the velocity"):
        solve(step, 0.1, problem="drag")


def heun_on_numbers(f, a, b, y0, n):
    t, y = np.linspace(a, b, n + 1), np.zeros(n + 1)
    y[0], h = y0, (b - a) / n
    for i in range(n):
        k = f(y[i], t[i])
        y[i + 1] = y[i] + h / 2 * (k + f(y[i] + h * k, t[i + 1]))
    return t, y


def test_a_solver_for_one_equation_gets_one():
    stepper = adapt(heun_on_numbers, "f(y, t), t0, t_end, y0, steps -> t, y")
    found = diagnose(stepper)
    assert (found.study.problem, found.method) == ("one equation", "heun")
    assert compare([stepper, "rk4"]).problem == "one equation"
    run = solve(stepper, 0.5, problem=Problem(lambda t, y: -y, 1, 1))
    assert run.y.tolist() == [[1, 0.625, 0.625**2]]


def test_positions_alone_are_judged_alone():
    def stormer(a, x, v, dt, steps):
        xs = [x, x + v * dt + a(x) * dt**2 / 2]
        while len(xs) <= steps:
            xs.append(2 * xs[-1] - xs[-2] + a(xs[-1]) * dt**2)
        return xs

    stepper = adapt(stormer, "acceleration(x), x0, v0, dt, steps -> x")
    assert_order(stepper, 2)
    assert energy(stepper, 0.25).trend == "bounded"


def test_a_multistep_method_that_returns_only_its_end_is_not_taken_for_its_starter():
    ab2 = adams([3 / 2, -1 / 2])
    stepper = adapt(lambda f, y0, t: ab2(f, y0, t)[-1], "f(t, y), y0, times -> y")
    np.testing.assert_array_equal(solve(stepper, 0.2).y, solve(ab2, 0.2, form="solver").y)
    with pytest.raises(ValueError, match=r"only its last state.* limit is 4,000"):
        solve(stepper, 4 / 4001)


def test_a_wrong_time_is_found_though_the_pendulum_has_none():
    def verlet(a, x, v, t, dt):
        v = v + a(x, t) * dt / 2
        return (x := x + v * dt), v + a(x, t) * dt / 2

    with pytest.raises(AssertionError, match=r"wrong\s+time"):
        assert_order(adapt(verlet, "acceleration(x, t), x, v, t, dt -> x, v"), 2)


@pytest.mark.parametrize("results", ["t, y", "y", "_, y"])
def test_a_step_too_many_is_named_whatever_it_returns(results):
    def solver(f, t, t_end, y, dt):
        ts, ys = [t], [y]
        while t < t_end:
            y, t = y + dt * f(t, y), t + dt
            ts.append(t)
            ys.append(y)
        return y if results == "y" else (ts, ys)

    with pytest.raises(AssertionError, match=r"a\s+step\s+too\s+many"):
        assert_order(adapt(solver, f"f(t, y), t0, t_end, y0, dt -> {results}"), 1)


@pytest.mark.parametrize(
    ("function", "signature", "words"),
    [
        (lambda f, t, y, h: rk4(f, t, y, h), "f(y, t), t, y, dt -> y", r"says f\(y, t\)"),
        (lambda f, t, y, h: (t, rk4(f, t, y, h)), "f(t, y), t, y, dt -> t, y", r"not t \+ dt"),
        (lambda f, t, y, h: None, "f(t, y), t, y, dt -> y", "returned None"),
        (rows, "f(t, y), y0, t0, t_end, steps -> t, y", "promises 2 results"),
        (rows, "f(t, y), y0, t0, t_end, points -> y", "a step too many"),
    ],
)
def test_a_function_that_belies_its_signature_is_told_how(function, signature, words):
    with pytest.raises(AssertionError, match=words):
        assert_order(adapt(function, signature), 4)


@pytest.mark.parametrize(
    ("signature", "words"),
    [
        (None, "must be text"),
        ("f(t, y), t, y, dt", "one arrow"),
        ("f(t, y), t, y, h -> y", "'h' means nothing as an argument"),
        ("f(x, t), t, y, dt -> y", r"'x' means nothing in f\(...\)"),
        ("f(t, y), y, y0, dt -> y", "y twice"),
        ("f(t, y), t, x, dt -> y", "both x and v"),
        ("f(t, y), t, y, dt -> t", "results need the state"),
        ("f(t, y), t0, y0, t_end -> y", "two of dt, t_end"),
        ("f(t), t, y, dt -> y", "force needs the state"),
        ("f(t, y), y, dt -> y", "does not fit a function that takes"),
        ("__import__('os').getcwd(), y, dt -> y", "means nothing"),
        ("f(t, y)) + (y, dt -> y", "not a list of words"),
        ("f(t, y), t, y, dt -> y, **y", "means nothing"),
        ("f(t, y), t, y, **dt -> y", "means nothing"),
        ("f(y, (t,)), t, y, dt -> y", "means nothing in f"),
        ("(" * 140 + "y" + ")" * 140 + " -> y", "needs dt"),
        ("y, " * 1000, "longer than"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_signature_is_refused(signature, words):
    with pytest.raises((TypeError, ValueError), match=words):
        pk.convergence.adapt(rk4, signature)
