"""The balls against the rules of their games, and their lift against its formula."""

import numpy as np
import pytest
from pytest import approx

import pykine as pk


@pytest.mark.parametrize(
    ("name", "grams", "millimetres"),
    [
        ("table_tennis_ball", (2.7, 2.7), (40, 40)),
        ("tennis_ball", (56.0, 59.4), (65.4, 68.6)),
        ("soccer_ball", (410, 450), (680 / np.pi, 700 / np.pi)),
        ("basketball", (580, 620), (750 / np.pi, 770 / np.pi)),
        ("shuttlecock", (4.74, 5.50), (58, 68)),
    ],
)
def test_a_ball_is_in_the_middle_of_what_its_rules_allow(name, grams, millimetres):
    ball = pk.BALLS[name]
    middle = np.mean([grams, millimetres], axis=1)
    assert (1000 * ball.mass, 1000 * ball.diameter) == approx(tuple(middle), rel=0.005)


def test_lift_is_nathans_fit():
    ball, spin, speed = pk.Ball(0.145, 0.074, 0.35), np.array([[-300], [0], [200]]), [10, 45]
    ratio = 0.037 * abs(spin) / speed
    coefficient = np.sign(spin) * 1.12 * ratio / (0.583 + 2.333 * ratio)
    assert ball.lift(spin, speed) == approx(1.225 * np.pi * 0.037**2 * coefficient / (2 * 0.145))
    assert ball.lift([0, 1], 0) == approx([0, pk.drag_factor(0.145, 0.074, 1.12 / 2.333)])
    with pytest.raises(ValueError, match="speed"):
        ball.lift(100, -1)


def test_spin_may_be_in_rpm_but_not_in_hertz():
    quantity, ball = pytest.importorskip("pint").Quantity, pk.BALLS["baseball"]
    assert ball.lift(quantity(60, "rpm"), quantity(36, "km/h")) == approx(ball.lift(2 * np.pi, 10))
    for spin in (quantity(30, "Hz"), [quantity(0.03, "kHz")]):
        with pytest.raises(ValueError, match="rad/s or rpm"):
            ball.lift(spin, 10)
