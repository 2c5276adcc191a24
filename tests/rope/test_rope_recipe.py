"""The loops give exactly what the recipe gives, in every arithmetic and at every width."""

import itertools
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rope.recipe_model import POST, ROUNDINGS, SCHEMES, Fixed, Floating, frames_of

from pykine.pendulum import budget, damping, swing


def assert_follows_recipe(numbers, length, radians, frames, arithmetic, **rope):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        path = swing(length, radians, frames, **arithmetic, **rope)
    expected = list(itertools.islice(frames_of(numbers, length, radians, **rope), frames + 1))
    state = path.raw or path
    columns = state.x, state.y, state.vx, state.vy, path.taut, path.crossed, path.pulls
    assert list(zip(*(c.tolist() for c in columns), strict=True))[: len(expected)] == expected
    assert np.isnan(path.x[len(expected) :]).all()
    assert any("overflowed" in str(w.message) for w in caught) == (len(expected) <= frames)


@pytest.mark.parametrize(
    ("scheme", "rounding", "expected"),
    [
        ("pullback", "truncate", [(10616, -6160), (731, -12257), (-632, -12257)]),
        ("pullback", "floor", [(10614, -6160), (1006, -12233), (1726, -12163)]),
        ("pullback", "nearest", [(10614, -6160), (939, -12245), (2646, -11995)]),
        ("project", "truncate", [(10628, -6167), (988, -12248), (2001, -12124)]),
        ("shake", "truncate", [(10628, -6168), (884, -12257), (-9934, -7234)]),
    ],
)
def test_reference_integers(width, scheme, rounding, expected):
    raw = swing(48, 60, 1000, scheme=scheme, arithmetic="fixed", rounding=rounding, **POST).raw
    assert [(raw.x[k], raw.y[k]) for k in (0, 1, 100, 1000)] == [(10642, -6144), *expected]


@st.composite
def ropes(draw, length, least):
    """Draw a rope, gentle or violent, whose constants are all from `least` to `length`."""

    def part(smallest):
        return max(length * 2 ** -draw(st.floats(0, smallest)), least)

    rope = {"scheme": draw(st.sampled_from(SCHEMES)), "gravity": part(12), "dt": 1}
    rope["velocity"] = tuple(part(10) * draw(st.sampled_from([0, 1, -1])) for _ in "xy")
    rope["kick"] = part(12) * draw(st.integers(0, 1))
    if rope["scheme"] == "pullback":
        rope["pull"] = max(part(8) / 8, least)
    if rope["scheme"] == "spring":
        rope["stiffness"] = min(max(2 ** draw(st.floats(-8, 2.5)), least), 2**30 * least or 8)
    return rope


# Ropes near 2^25 change route during the run, and those near 2^31 overflow.
RAW_LENGTH_BITS = st.floats(0, 30.999) | st.floats(24, 25.1) | st.floats(30, 30.999)


@settings(max_examples=200)
@given(st.data(), RAW_LENGTH_BITS, st.integers(0, 40), st.sampled_from(ROUNDINGS), st.floats(-3, 3))
def test_fixed_point_matches_big_integers(width, data, size, frac_bits, rounding, radians):
    length = 2 ** (size - frac_bits)
    rope = data.draw(ropes(length, 2.0**-frac_bits))
    fixed = {"arithmetic": "fixed", "frac_bits": frac_bits, "rounding": rounding}
    assert_follows_recipe(Fixed(frac_bits, rounding), length, radians, 40, fixed, **rope)


@pytest.mark.parametrize("frac_bits", [5, 16, 19, 20, 25])
@pytest.mark.parametrize(("scheme", "rounding"), list(itertools.product(SCHEMES, ROUNDINGS)))
def test_long_swings_match_big_integers(scheme, rounding, frac_bits):
    rope = {"scheme": scheme, "gravity": 450, "dt": 1 / 60, "kick": 12}
    rope |= {"stiffness": 900} if scheme == "spring" else {}
    fixed = {"arithmetic": "fixed", "frac_bits": frac_bits, "rounding": rounding}
    assert_follows_recipe(Fixed(frac_bits, rounding), 48, 2.0, 300, fixed, **rope)


@pytest.mark.parametrize("name", ["float64", "float32"])
@settings(max_examples=40)
@given(st.data(), st.floats(1e-3, 1e3), st.floats(-3, 3))
def test_floating_point_runs_the_same_algorithm(width, name, data, length, radians):
    rope = data.draw(ropes(length, 0))
    assert_follows_recipe(Floating(name), length, radians, 12, {"arithmetic": name}, **rope)


@pytest.mark.parametrize("rounding", ["truncate", "nearest"])
@pytest.mark.parametrize("scheme", SCHEMES)
def test_releases_from_either_side_are_mirror_images(width, scheme, rounding):
    rope = POST | {"scheme": scheme, "stiffness": 0.25 if scheme == "spring" else None}
    raw = swing(48, [60, -60], 1000, arithmetic="fixed", rounding=rounding, kick=0.1, **rope).raw
    assert np.array_equal(raw.x[0], -raw.x[1])
    assert np.array_equal(raw.y[0], raw.y[1])


def mixed_batch(scheme, arithmetic, count=53):
    """Ropes that finish, stall, overflow and are unknown, on both fixed-point routes."""
    k = np.arange(count)
    batch = {"length": np.where(k % 17 == 3, np.nan, 20.0 + k % 44), "angle": 90.0 * (k % 4)}
    batch |= {"velocity": (0.25 * (k % 7), 0), "kick": 0.25 * (k % 3)}
    if arithmetic == "fixed":
        batch["frac_bits"] = 5 + k % 21
    rope = POST | {"scheme": scheme, "arithmetic": arithmetic}
    return batch | rope | {"stiffness": 0.25 if scheme == "spring" else None}


def element(batch, i):
    one = {k: v[i] if isinstance(v, np.ndarray) else v for k, v in batch.items()}
    return one | {"velocity": (batch["velocity"][0][i], 0)}


EVERY_LOOP = list(itertools.product(SCHEMES, ["float64", "float32", "fixed"]))


@pytest.mark.filterwarnings("ignore:.* of .* element")
@pytest.mark.parametrize(("scheme", "arithmetic"), EVERY_LOOP)
def test_an_element_does_not_depend_on_its_neighbours(width, scheme, arithmetic):
    batch = mixed_batch(scheme, arithmetic)
    calls = [
        (lambda **rope: swing(frames=100, **rope), ["x", "vy", "energy", "pulls", "crossings"]),
        (lambda **rope: damping(cycles=2, **rope), ["amplitude", "half_life", "period"]),
        (lambda **rope: budget(cycles=1, **rope), ["scheme", "rounding"]),
    ]
    for call, fields in calls:
        together = call(**batch)
        for i in range(0, 53, 3):
            alone = call(**element(batch, i))
            for name in fields:
                np.testing.assert_array_equal(getattr(together, name)[i], getattr(alone, name))
