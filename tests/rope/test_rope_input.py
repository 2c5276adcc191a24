"""Formats that cannot work, bad and extreme arguments, and every kind of array."""

import _thread
import math
import pickle
import re
import threading
import warnings

import dask.array as da
import numpy as np
import pandas as pd
import pint
import pytest
import xarray as xr
from hypothesis import given, settings
from hypothesis import strategies as st
from rope.recipe_model import POST, ROUNDINGS, SCHEMES

import pykine as pk
from pykine.pendulum import budget, damping, ideal, period, swing

FIXED = POST | {"arithmetic": "fixed"}


def short_swing(length, angle, **rope):
    return swing(length, angle, 300, **rope)


EVERY_CALL = pytest.mark.parametrize("call", [short_swing, damping, budget])


@EVERY_CALL
@pytest.mark.parametrize(
    ("rope", "words"),
    [
        ({"frac_bits": 26}, "32 bits cannot hold length = 48"),
        ({"frac_bits": 1}, r"gravity\*dt\*\*2 = 0.125 rounds to zero"),
        ({"frac_bits": [8, 2], "scheme": "pullback"}, "pull = 0.0625 rounds to zero at index 1"),
        ({"scheme": "spring", "stiffness": 0.001}, r"stiffness\*dt\*\*2 = 0.001 rounds to zero"),
    ],
)
def test_an_impossible_format_names_those_that_work(call, rope, words):
    with pytest.raises(ValueError, match=words) as error:
        call(48, 60, **FIXED | rope)
    fewest, most = re.search(r"frac_bits=(\d+) or more, up to (\d+)", str(error.value)).groups()
    call(48, 60, **FIXED | rope | {"frac_bits": np.arange(int(fewest), int(most) + 1)})


@EVERY_CALL
@pytest.mark.parametrize(
    ("rope", "kind", "words"),
    [
        (FIXED | {"gravity": 9.81, "dt": 1 / 60}, UserWarning, "gravity 43% too strong"),
        (FIXED | {"scheme": "spring", "stiffness": 0.03}, UserWarning, "thread 4.2% too strong"),
        (FIXED | {"kick": 0.001}, UserWarning, "no kick"),
        (POST | {"scheme": "pullback", "pull": 0.5}, UserWarning, "over a hundredth"),
        (FIXED | {"scheme": "pullback", "frac_bits": 4}, pk.SimulationWarning, "256 pulls"),
        (POST | {"scheme": "pullback", "pull": 1e-4}, pk.SimulationWarning, "256 pulls"),
        (
            FIXED | {"scheme": "pullback", "pull": 1, "gravity": 0.01},
            UserWarning,
            "17%.*also.*pull",
        ),
        (FIXED | {"scheme": "spring", "stiffness": 400}, pk.SimulationWarning, "overflowed"),
        (POST | {"scheme": "spring", "stiffness": 1e9}, pk.SimulationWarning, "diverged"),
    ],
)
def test_a_doubtful_run_warns_once(width, call, rope, kind, words):
    with pytest.warns(kind, match=words) as caught:
        call(48, 60, **rope)
    assert [w.filename for w in caught] == [__file__]


def test_other_doubts():
    with pytest.warns(UserWarning, match="float64 in place of float32"):
        swing(1, 1, 5, dt=1e-5, arithmetic="float32")
    with pytest.warns(UserWarning, match="without limit"):
        swing(48, 60, 5, scheme="spring", stiffness=5, **POST)
    with pytest.warns(pk.SimulationWarning, match="earlier t"):
        assert math.isnan(ideal(1e20, 1, 1))


def test_max_steps_is_exact_and_spares_the_neighbours(width):
    needed = int(np.flatnonzero(swing(1, 1, 400).crossed)[2])
    assert damping(1, 1, cycles=1, max_steps=needed).period > 0
    with pytest.warns(pk.SimulationWarning, match="1 of 2 .*max_steps"):
        decay = damping([1, 0.5], 1, cycles=1, max_steps=needed - 1)
    assert np.isnan(decay.period).tolist() == [True, False]


@EVERY_CALL
@pytest.mark.parametrize(
    ("rope", "words"),
    [
        ({"frac_bits": 8}, "frac_bits=8 does nothing in float64"),
        ({"rounding": "floor", "arithmetic": "float32"}, "rounding='floor' does nothing"),
        ({"pull": 0.001}, "pull=0.001 does nothing"),
        ({"stiffness": 5}, "stiffness=5 does nothing"),
        ({"scheme": "spring"}, "needs stiffness"),
        ({"scheme": "SHAKE"}, "Did you mean 'shake'"),
        ({"arithmetic": "fixed", "frac_bits": 8.5}, "whole number"),
        ({"arithmetic": "fixed", "frac_bits": 64}, "at most 60"),
        ({"arithmetic": "fixed", "dt": 1e-7}, "No frac_bits suits"),
        ({"arithmetic": "float32", "velocity": (0, 1e30)}, r"velocity\[1\].* too large"),
        ({"kick": -1}, "kick must be zero or positive"),
        ({"dt": 0}, "dt must be positive"),
        ({"velocity": 3}, "pair"),
    ],
)
def test_bad_arguments(call, rope, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call(1, 1, **rope)


def test_counts():
    assert swing(1, 1, 0).x.tolist() == [math.sin(1)]
    assert swing([], 1, 5).x.shape == (0, 6)
    assert damping(1, np.empty((0, 2))).amplitude.shape == (0, 2, 10)
    assert budget([], 1).total.shape == (0,)
    for too_much in (lambda: swing(1, 1, 10**12), lambda: damping(1, 1, cycles=10**12)):
        with pytest.raises(ValueError, match="set_output_limit"):
            too_much()
    with pytest.warns(pk.SimulationWarning, match="max_steps"):
        assert math.isnan(budget(1, 1, cycles=10**15, max_steps=10_000).total)
    with pytest.raises(ValueError, match="cycles must be at least 1"):
        damping(1, 1, cycles=0)


@pytest.mark.parametrize("name", ["length", "angle", "gravity", "dt", "frac_bits", "pull", "kick"])
def test_nan_in_gives_nan_out(width, name):
    rope = FIXED | {"length": 48, "angle": 60, "frac_bits": 8, "pull": 0.1, "kick": 0.1}
    rope |= {"scheme": "pullback", name: [np.nan, rope[name]]}
    path = swing(frames=3, **rope)
    assert np.isnan([path.x[0], path.energy[0]]).all()
    assert (path.crossings[0], path.pulls[0, 1], path.raw.x[0, 0]) == (-1, -1, -1)
    assert np.isnan(damping(**rope).amplitude).all(axis=1).tolist() == [True, False]
    assert np.isnan(budget(**rope).scheme).tolist() == [True, False]


SIZES = st.sampled_from([1e-50, 1e-20, 1e-6, 1 / 60, 0.5, 1, 48, 1e6, 1e17, 1e50])
SIGNED = st.sampled_from([0, -0.0, 5e-324, -1e-300, 1, -3, 1e9, -1e50])


@settings(max_examples=400)
@given(st.data(), st.sampled_from(SCHEMES), st.sampled_from(["float64", "float32", "fixed"]))
def test_extremes_give_finite_numbers_a_warning_or_an_error(data, scheme, arithmetic):
    rope = {name: data.draw(SIZES | st.just(1)) for name in ("length", "gravity", "dt", "kick")}
    rope |= {"angle": data.draw(SIGNED), "velocity": (data.draw(SIGNED), data.draw(SIGNED))}
    rope |= {"scheme": scheme, "arithmetic": arithmetic, "degrees": True}
    if name := {"pullback": "pull", "spring": "stiffness"}.get(scheme):
        rope[name] = data.draw(SIZES)
    if arithmetic == "fixed":
        rope["frac_bits"] = data.draw(st.integers(0, 60))
        rope["rounding"] = data.draw(st.sampled_from(ROUNDINGS))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            path = swing(frames=20, **rope)
        except ValueError as error:
            assert re.search("frac_bits|units", str(error))
            return
        decay = damping(cycles=2, max_steps=200, **rope)
        lost = budget(cycles=1, max_steps=200, **rope)
    if not any(w.category is pk.SimulationWarning for w in caught):
        assert np.isfinite([path.x, path.vy, path.energy]).all()
        assert ((decay.amplitude >= 0) & (decay.amplitude <= 180)).all()
        assert not lost.total > 1.1 or scheme == "spring" or caught


@given(SIGNED, SIZES, SIGNED, SIZES)
def test_the_exact_pendulum_at_extremes(t, length, angle, gravity):
    least = 2 * math.pi * math.sqrt(length / gravity)
    assert period(length, angle, gravity=gravity, degrees=True) >= least * (1 - 1e-15)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        now = ideal(t, length, angle, gravity=gravity, degrees=True)
    assert math.isnan(now) if caught else abs(now - angle) <= min(2.001 * abs(angle), 360)


def test_ctrl_c_stops_an_endless_run():
    timer = threading.Timer(0.05, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        budget(1, 1, cycles=10**13, max_steps=2**53)
    timer.join()


def test_units_labels_masks_and_lazy_arrays():
    plain = damping([0.5, 1], 1).amplitude
    units = pint.get_application_registry()
    assert np.array_equal(damping([50, 100] * units.cm, 1).amplitude, plain)
    lengths = pd.Series([0.5, 1], ["a", "b"])
    assert np.array_equal(damping(lengths, 1).amplitude.loc["b"], plain[1])
    assert list(swing(lengths, 1, 3).angle.index) == ["a", "b"]
    assert damping(xr.DataArray([0.5, 1], dims="rope"), 1).amplitude.dims == ("rope", "cycle")
    assert damping(np.ma.masked_equal([0.5, 1], 1), 1).period.mask.tolist() == [False, True]

    lazy = swing(48, 60, 5, frac_bits=da.from_array(np.array([8, 1]), 1), **FIXED)
    assert lazy.raw.x[0, 1].compute() == 10628
    with pytest.raises(ValueError, match="rounds to zero"):
        lazy.angle.compute()


@EVERY_CALL
@pytest.mark.parametrize("length", [48, [24, 48]])
def test_results_pickle_print_and_make_tables(call, length):
    result = call(length, 60, **FIXED)
    assert pickle.loads(pickle.dumps(result)) == result
    assert repr(result).startswith(type(result).__name__)
    assert "<table>" in result._repr_html_()
    rows = {short_swing: 301, damping: 10, budget: 1}[call]
    assert len(result.to_pandas()) == rows * np.size(length)
