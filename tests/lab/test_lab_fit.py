"""Fits agree with SciPy's, and their errors are honest."""

import copy
import math
import pickle

import numpy as np
import pandas as pd
import pint
import pytest
import xarray as xr
from lab.throws import STATE, filmed, path, reference_fit, throws
from pytest import approx

import pykine as pk
from pykine.lab import Track, fit

T = 1.25 + np.arange(24) / 30
DRAG = ("gravity", "quadratic_drag")
Q = pint.UnitRegistry().Quantity


def assert_agrees(found, values, errors):
    for name, value in values.items():
        assert getattr(found, name) == approx(value, abs=1e-3 * errors[name]), name
        assert found.stderr[name] == approx(errors[name], rel=1e-4), name


@pytest.mark.parametrize(
    ("free", "air"),
    [
        ((), {"gravity": 9.7}),
        (("gravity",), {"quadratic_drag": 0.2, "tilt": -0.1}),
        (DRAG, {"quadratic_drag": 0.13}),
        (DRAG, {"quadratic_drag": -0.05}),
        (("linear_drag",), {"linear_drag": 0.8, "wind": -2}),
        (("gravity", "tilt"), {"tilt": 0.3}),
        (("tilt", "quadratic_drag"), {"tilt": -1.2, "quadratic_drag": 0.1, "wind": 1.5}),
        (("lift", "quadratic_drag"), {"lift": -0.06, "quadratic_drag": 0.1, "scale_height": 4}),
        (
            (*DRAG, "linear_drag", "lift", "tilt"),
            {"quadratic_drag": 0.1, "lift": 0.05, "tilt": 0.2, "scale_height": 9},
        ),
    ],
    ids=str,
)
def test_values_and_errors_agree_with_scipy(free, air):
    track = filmed(T, noise=0.0005, **air)
    found = fit(track, free=free, **{name: v for name, v in air.items() if name not in free})
    values, errors, covariance = reference_fit(track, free, **air)
    assert_agrees(found, values, errors)
    assert found.stderr.keys() == {*values, "speed", "angle"}

    along = np.array([found.vx0, found.vy0]) / found.speed
    across = np.array([-along[1], along[0]]) / found.speed
    for name, slope in {"speed": along, "angle": across}.items():
        assert found.stderr[name] ** 2 == approx(slope @ covariance[2:4, 2:4] @ slope, rel=1e-3)
    assert found.angle == approx(math.atan2(values["vy0"], values["vx0"]), abs=1e-6)
    residuals = np.array([track.x, track.y]) - path(T, **air | values)[:2]
    assert found.residuals == approx(residuals, abs=1e-6)
    assert found.rms == approx(np.sqrt(np.mean(residuals**2)), rel=1e-6)


def test_a_drop_agrees_with_scipy():
    air = {"quadratic_drag": 0.9, "vx0": 0, "vy0": 0.5}
    track = Track(T, None, filmed(T, **air).y)
    found = fit(track, free=DRAG)
    assert_agrees(found, *reference_fit(track, DRAG, **air)[:2])
    assert (found.x0, found.vx0, found.residuals.shape) == (0, 0, T.shape)
    assert found.stderr.keys() == {*DRAG, "y0", "vy0", "speed"}


def test_sigma_weighs_rows_and_is_not_rescaled():
    sigma = np.linspace(0.001, 0.02, len(T))
    track = filmed(T, quadratic_drag=0.1)
    found = fit(track, free=DRAG, sigma=sigma)
    assert_agrees(found, *reference_fit(track, DRAG, sigma, quadratic_drag=0.1)[:2])
    assert found.rms == approx(np.sqrt(np.mean(found.residuals**2)))
    small, large = (fit(track, sigma=each).stderr["gravity"] for each in (0.001, Q(4, "mm")))
    assert large == approx(4 * small)
    assert "Fit of 20 rows" in repr(fit(track, sigma=np.r_[sigma[:20], [np.nan] * 4]))


def test_exact_data_give_the_truth_at_every_width(width):
    air = {"quadratic_drag": 0.2, "linear_drag": 0.1, "lift": 0.05, "tilt": 0.1}
    held = {"wind": 1, "scale_height": 5}
    found = fit(filmed(T, noise=0, **air | held), free=["gravity", *air], **held)
    for name, value in (STATE | air | {"gravity": 9.81}).items():
        assert getattr(found, name) == approx(value, abs=1e-6), name
    assert not any("residuals" in note for note in found.notes)


@pytest.mark.parametrize(
    ("free", "options"),
    [
        (("gravity",), {}),
        (DRAG, {"quadratic_drag": 0.13}),
        (DRAG, {"quadratic_drag": 0.0}),  # where holding it above zero would halve its spread
        (DRAG, {"quadratic_drag": 0.22, "speed": (15, 60), "rows": 45}),  # a shuttlecock
    ],
    ids=str,
)
def test_one_standard_error_covers_the_truth_68_times_in_100(free, options):
    track, truth = throws(3000, **options)
    found = fit(track, free=free)
    for name, value in (truth | {name: options.get(name, 9.81) for name in free}).items():
        assert np.mean(abs(getattr(found, name) - value) < found.stderr[name]) == approx(
            0.68, abs=0.03
        ), name


@pytest.mark.parametrize(("metre", "second"), [(1e3, 1), (1, 1e3), (1e-6, 1e-4), (1e12, 1e-9)])
def test_units_and_origins_change_nothing(metre, second):
    track = filmed(T, quadratic_drag=0.3)
    usual = fit(track, free=DRAG)
    moved = fit(Track((T + 1e3) * second, (track.x + 1e4) * metre, track.y * metre), free=DRAG)
    assert moved.gravity * second**2 / metre == approx(usual.gravity, rel=1e-6)
    assert moved.stderr["quadratic_drag"] * metre == approx(usual.stderr["quadratic_drag"], 1e-4)


def test_a_missing_row_is_as_if_it_were_not_there():
    track, gone = filmed(T, quadratic_drag=0.1), [0, 7, 8, 23]
    t, x, y = (array.copy() for array in (track.t, track.x, track.y))
    y[0] = t[7] = x[8] = y[23] = np.nan
    found = fit(Track(t, x, y), free=DRAG)
    without = fit(Track(*np.delete([t, x, y], gone, axis=1)), free=DRAG)
    assert (found.t0, found.gravity, found.rms) == approx(
        (T[1], without.gravity, without.rms), 1e-9
    )
    assert np.flatnonzero(np.isnan(found.residuals).all(axis=0)).tolist() == gone


def test_repeated_times_all_count():
    track = filmed(T)
    twice = fit(Track(*np.repeat([track.t, track.x, track.y], 2, axis=1)), sigma=0.002)
    once = fit(track, sigma=0.002)
    assert twice.gravity == approx(once.gravity)
    assert twice.stderr["gravity"] == approx(once.stderr["gravity"] / math.sqrt(2))


def test_a_batch_or_a_list_is_its_tracks_one_by_one():
    batch, _ = throws(6, quadratic_drag=0.1)
    singles = [
        Track(batch.t[i, : 30 - i], batch.x[i, : 30 - i], batch.y[i, : 30 - i]) for i in range(6)
    ]
    together = fit(singles, free=DRAG)
    assert together.gravity.tolist() == [fit(each, free=DRAG).gravity for each in singles]
    assert together.residuals.shape == (6, 2, 30)
    grid = fit(Track(batch.t[0], batch.x.reshape(2, 3, 30), batch.y.reshape(2, 3, 30)), free=DRAG)
    assert (grid.gravity[0, 0], grid.notes.shape) == (together.gravity[0], (2, 3))
    assert together.to_pandas()["gravity_stderr"].tolist() == together.stderr["gravity"].tolist()


@pytest.mark.parametrize("tilt", [-3, -1.6, 1.5, 2.5])
def test_a_tilt_is_at_most_a_right_angle(tilt):
    track = filmed(T, noise=0, tilt=tilt)
    found = fit(track, free="gravity tilt", degrees=True)
    angle = math.radians(found.tilt)
    assert abs(found.tilt) <= 90
    assert found.gravity * np.exp(1j * angle) == approx(9.81 * np.exp(1j * tilt))
    assert fit(track, free="tilt").tilt == approx(np.clip(tilt, -math.pi / 2, math.pi / 2))


def test_the_state_is_on_the_tracks_clock_and_goes_both_ways():
    air = {"quadratic_drag": 0.1, "tilt": 0.2, "lift": 0.03}
    found = fit(filmed(T, noise=0, **air), free=["gravity", *air])
    for times in (np.linspace(T[0], 6, 9), np.linspace(T[0], T[0] - 0.4, 5)):
        state = found.state_at(times)
        assert state.t.tolist() == times.tolist()
        assert np.array([state.x, state.y, state.vx, state.vy]) == approx(
            path(times, **air), abs=1e-5
        )
    assert found.state_at(Q(1250, "ms")).x == found.x0
    assert math.isnan(found.state_at(math.nan).x)
    with pytest.warns(pk.SimulationWarning, match="could not be followed to t=-50"):
        assert math.isnan(found.state_at(-50).y)


def test_what_the_data_cannot_fix_has_an_infinite_error():
    found = fit(Track(T, None, np.ones(24)), free=DRAG, sigma=0.01)
    assert found.gravity == approx(0, abs=1e-9)
    assert found.stderr["quadratic_drag"] > 1e9


def test_any_numbers_at_all_give_a_fit_or_a_warning():
    random = np.random.default_rng(0)
    t = np.sort(random.random((60, 12)), axis=1) * 10.0 ** random.integers(-6, 6, (60, 1))
    x, y = random.normal(size=(2, 60, 12)).cumsum(axis=2) * 10.0 ** random.integers(-9, 9, (60, 1))
    parabolas = fit(Track(t, x, y))
    assert parabolas.gravity == approx(
        [-2 * np.polyfit(*each, 2)[0] for each in zip(t, y, strict=True)], rel=1e-4
    )
    with pytest.warns(pk.SimulationWarning, match="found no best fit"):
        wild = fit(Track(t[:8], x[:8], y[:8]), free="gravity quadratic_drag linear_drag lift tilt")
    assert (np.isnan(wild.rms) == np.isnan(wild.gravity)).all()
    assert wild.notes.shape == (8,)


def test_too_few_rows_are_an_error_for_one_track_and_nan_in_a_batch():
    short = Track(T[:3], None, [1, 2, 1])
    for track in (short, Track([0, 0, 1, 1, 1], [0, 0, 1, 1, 1], [1, 2, 1, 2, 3])):
        with pytest.raises(ValueError, match="too few rows"):
            fit(track)
    with pytest.warns(
        pk.SimulationWarning, match=r"1 of 2 elements \(the first at index 0\) had too"
    ):
        found = fit([short, Track(T, None, filmed(T).y)])
    assert np.isnan(found.gravity).tolist() == [True, False]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: fit(filmed(T), free="drag"), "free must be one of 'gravity'"),
        (lambda: fit(filmed(T), free=None), "free must be a name"),
        (lambda: fit(Track(T, None, T), free="tilt"), "tilt cannot be fitted to a drop"),
        (lambda: fit(filmed(T), tilt=5), "pass degrees=True"),
        (lambda: fit(filmed(T), sigma=0), "sigma must be positive"),
        (lambda: fit(filmed(T), sigma=[1, 2]), "sigma must be one number"),
        (lambda: fit("ball.csv"), r"pykine.lab.read\(file\)"),
        (lambda: fit([]), "the list is empty"),
        (lambda: fit([filmed(T), Track(T, None, T)]), "mix drops with throws"),
        (lambda: fit(Track([], [], [])), "no row"),
        (lambda: Track([0, 2, 1], None, [1, 2, 3]), "from 2 to 1 at index 2"),
        (lambda: Track([0, 1], [0, 1, 2], [0, 1]), r"y \(2,\), x \(3,\), t \(2,\)"),
        (lambda: Track(0, 0, 0), "t must be an array"),
        (lambda: Track(T, None, T * np.inf), "y must be finite"),
        (lambda: Track(T, None, np.broadcast_to(0.0, (10**9, 24))), "limit of 4 GiB"),
        (lambda: filmed(T).between(5, 6), "t runs from 1.25 to 2.01"),
        (lambda: filmed(T).between(T), "start must be one number"),
        (lambda: Track(T, None, pd.DataFrame({"a": T, "b": T})), r"y \(24, 2\), t \(24,\)"),
        (lambda: Track(xr.DataArray(T, dims="t"), None, xr.DataArray(T)), "y does not have"),
        (lambda: fit(Track(T, None, 1e-200 * T**2)), "positions of a track are under 1e-50"),
        (lambda: fit(throws(2)[0]).state_at(T), r"t of shape \(24,\) .* fits of shape \(2,\)"),
        (lambda: throws(2)[0].arcs(), "one track, not a batch"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_wind_acts_through_a_free_drag_without_a_warning():
    assert fit(filmed(T, quadratic_drag=0.1, wind=2), free=DRAG, wind=2).notes == ()


def test_a_track_owns_its_numbers_and_converts_their_units():
    t, y = np.array([0.0, 100, 200]), np.array([1.0, 2, 3])
    track, bare = Track(Q(t, "ms"), None, Q(y, "cm")), Track(t, None, y)
    t += 1
    assert (track.t, track.y) == (approx([0, 0.1, 0.2]), approx([0.01, 0.02, 0.03]))
    assert (track.units["y"], bare.units, bare.t[0]) == ("m", {}, 0)
    for each in bare, copy.deepcopy(bare), pickle.loads(pickle.dumps(bare, 4)):
        with pytest.raises(ValueError, match="read-only"):
            each.y[0] = 0


def test_labelled_arrays_pair_by_their_labels():
    t, y = pd.Series([0.0, 1, 2]), pd.Series([30.0, 20, 10], index=[2, 1, 0])
    table = pd.DataFrame({"a": y, "b": 2 * y}).sort_index()
    assert Track(t, None, y).y.tolist() == [10, 20, 30]
    assert Track(t, None, table).y.tolist() == [[10, 20, 30], [20, 40, 60]]
    labelled = xr.DataArray(table.to_numpy(), dims=["time", "ball"])
    assert Track(xr.DataArray(t.to_numpy(), dims="time"), None, labelled) == Track(t, None, table)


def test_between_keeps_both_ends():
    track = Track(np.arange(6) * 0.1, None, np.arange(6))
    assert track.between(0.1, 0.3).y.tolist() == [1, 2, 3]
    assert track.between(end=Q(100, "ms")).y.tolist() == [0, 1]
    batch = Track([[0, 1, 2], [1, 2, 3]], None, [[1, 2, 3], [4, 5, 6]]).between(2)
    np.testing.assert_array_equal(batch.y, [[np.nan, 3], [5, 6]])


def test_results_pickle_whole():
    found = fit(filmed(T, quadratic_drag=0.1))
    back = pickle.loads(pickle.dumps(found))
    assert (back, back.stderr) == (found, found.stderr)
    assert (back.notes, repr(back)) == (found.notes, repr(found))
    assert back.state_at(2) == found.state_at(2)
