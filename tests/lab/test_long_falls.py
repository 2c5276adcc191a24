"""A long fall keeps no subnormal speed, which would make each step ten times as slow."""

import numpy as np
import pytest

import pykine as pk

DRAG = 0.1
TERMINAL_SPEED = np.sqrt(9.81 / DRAG)


def test_a_fall_through_thickening_air():
    times, scale_height = np.arange(500, 900, 10), 8000
    state = pk.state_at(20, 0.5, t=times, quadratic_drag=DRAG, scale_height=scale_height)
    assert np.all(state.vx == 0)
    terminal_there = TERMINAL_SPEED * np.exp(state.y / (2 * scale_height))
    assert -state.vy == pytest.approx(terminal_there, rel=1e-3)


def test_a_fitted_throw_long_after_its_track():
    times = np.linspace(0, 1, 30)
    seen = pk.state_at(10, 0.7, t=times, quadratic_drag=DRAG)
    state = pk.lab.fit(pk.lab.Track(times, seen.x, seen.y), free="quadratic_drag").state_at(1000)
    assert state.vx == 0
    assert -state.vy == pytest.approx(TERMINAL_SPEED, rel=1e-6)
