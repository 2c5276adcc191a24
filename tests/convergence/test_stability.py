"""Limits and regions of stability, against the textbook's stability functions."""

import math
import pickle

import numpy as np
import pytest
from convergence.sound_steppers import SOUND

from pykine.convergence import adapt, stability

LIMITS = {
    "explicit_euler": (2, 0),
    "semi_implicit_euler": (2, 2),
    "midpoint": (2, 0),
    "heun": (2, 0),
    "verlet": (2, 2),
    "rk4": (2.7852936, 2.8284271),
    "kutta3": (2.5127453, math.sqrt(3)),
    "leapfrog": (2, 2),
    "ab2": (1, 0),
    "ab3": (6 / 11, 12 / math.sqrt(275)),
    "two_step_midpoint": (0, 1),
    "trapezoid_by_fsolve": (math.inf, math.inf),
}


@pytest.mark.parametrize("name", LIMITS)
def test_the_limits_are_the_textbooks(name):
    is_built_in = list(LIMITS).index(name) < 6
    found = stability(name) if is_built_in else stability(SOUND[name][0], form=SOUND[name].form)
    assert (found.real, found.imaginary) == pytest.approx(LIMITS[name], rel=1e-7, abs=0)


def test_the_region_is_where_the_stability_function_is_at_most_one():
    found = stability("rk4")
    c, w = np.meshgrid(found.c_dt, found.w_dt)
    z = -c / 2 + np.multiply.outer([1, -1], np.sqrt(c**2 / 4 - w**2 + 0j))
    expected = np.abs(1 + z + z**2 / 2 + z**3 / 6 + z**4 / 24).max(axis=0)
    np.testing.assert_allclose(found.growth, expected, rtol=1e-6)
    assert pickle.loads(pickle.dumps(found)) == found
    assert found.to_pandas().name.tolist() == ["rk4"]
    (region,) = found.plot().collections[0].get_paths()
    assert region.contains_points([(1, 2), (4, 2), (4, 1), (1, 3.5)]).tolist() == [1, 1, 0, 0]


def test_a_force_of_position_alone_has_no_limit_for_drag():
    def step(x, v, a, dt):
        return x + (v := v + a(x) * dt) * dt, v

    found = stability(adapt(step, "x, v, acceleration(x), dt -> x, v"))
    assert np.isnan(found.real)
    assert found.imaginary == pytest.approx(2)
    found.plot().figure.draw_without_rendering()


def test_a_stepper_with_a_force_of_its_own_is_not_called_stable():
    with pytest.raises(ValueError, match="never calls the force"):
        stability(adapt(lambda y, dt: y - dt * y, "y, dt -> y"))
