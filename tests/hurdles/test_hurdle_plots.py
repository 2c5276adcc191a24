"""The hurdle plots show the numbers that were computed."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
import xarray as xr
from PIL import Image

from pykine import hurdles

SPEEDS, JUMPS = np.linspace(4, 10, 7), np.linspace(4, 7, 5)


def lines(ax):
    return {line.get_label(): line.get_xydata() for line in ax.lines}


@pytest.mark.parametrize("options", [{}, {"quadratic_drag": 0.02, "wind": -2}, {"dt": 1 / 30}])
def test_the_two_arcs_graze_the_widened_hurdle(options):
    window = hurdles.window(8.5, 5.5, **options)
    drawn = lines(window.plot())
    assert (drawn["earliest"][0, 0], drawn["latest"][0, 0]) == (-window.far, -window.near)
    assert np.interp(0.35, *drawn["earliest"].T) == pytest.approx(1.067, abs=1e-3)
    assert np.interp(-0.35, *drawn["latest"].T) == pytest.approx(1.067, abs=1e-3)


@pytest.mark.parametrize(
    ("speed", "jump"),
    [
        (SPEEDS, JUMPS[:, None]),
        np.meshgrid(SPEEDS, JUMPS),
    ],
)
def test_a_map_finds_its_axes(speed, jump):
    window = hurdles.window(speed, jump)
    ax = window.plot(unit="ft")
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("speed (ft/s)", "jump speed (ft/s)")
    np.testing.assert_array_equal(ax.collections[0].get_array().filled(0), window.width)


def test_a_map_follows_xarrays_order_of_axes():
    window = hurdles.window(xr.DataArray(SPEEDS, dims="run"), xr.DataArray(JUMPS, dims="up"))
    ax = window.plot()
    names = {"run": "speed (m/s)", "up": "jump speed (m/s)"}
    assert [ax.get_ylabel(), ax.get_xlabel()] == [names[dim] for dim in window.width.dims]


def test_a_huge_row_says_what_it_left_out():
    ax = hurdles.window(np.linspace(10, 4, 100_000), 5).plot()
    assert "4,000 of 100,000" in ax.texts[0].get_text()
    assert lines(ax)["latest"][[0, -1], 0].tolist() == [4, 10]


def test_a_race_marks_its_hit_and_uses_the_given_axes():
    race, given = hurdles.race(max_speed=10), plt.subplots()[1]
    assert race.plot(given) is given
    assert lines(given)["hit"].tolist() == [[race.x, race.path.y[-1]]]


@pytest.mark.parametrize(
    ("make", "title"),
    [
        (lambda: hurdles.window(8, 3), "No take-off"),
        (lambda: hurdles.window(0, 0, dt=0.1), "No take-off"),
        (lambda: hurdles.window(np.nan, 5), "no result"),
        (lambda: hurdles.window(SPEEDS, [[1], [2]]), "Width"),
        (lambda: hurdles.race(), "Finishes clean"),
        (lambda: hurdles.race(max_speed=np.nan), "no result"),
        (lambda: hurdles.race(max_speed=SPEEDS), "How far"),
        (lambda: hurdles.race(max_speed=SPEEDS, acceleration=JUMPS[:, None]), "How far"),
        (lambda: hurdles.LiveRace().result(), "Still running"),
        (lambda: hurdles.plan(), "allows 8"),
        (lambda: hurdles.plan(max_speed=11), "runs out"),
        (lambda: hurdles.plan(max_speed=np.nan), "no result"),
        (lambda: hurdles.plan(max_speed=SPEEDS), "Take-off frames"),
        (lambda: hurdles.plan(max_speed=SPEEDS, max_jump_speed=JUMPS[:, None]), "Take-off frames"),
    ],
)
def test_every_kind_of_result_draws(make, title):
    assert title in make().plot().get_title()


@pytest.mark.parametrize("shape", [(0,), (2, 2, 2)])
def test_a_shape_that_cannot_be_drawn(shape):
    with pytest.raises(ValueError, match="at most two axes"):
        hurdles.window(np.ones(shape), 5).plot()


def test_the_animation_ends_on_the_hit(tmp_path):
    race, ax = hurdles.race(hurdles.Course(5, [2], 1), []), plt.subplots(figsize=(3, 2))[1]
    race.animate(ax).save(tmp_path / "race.gif", dpi=30)
    with Image.open(tmp_path / "race.gif") as gif:
        assert gif.n_frames > 20
    assert ax.patches[0].get_center()[0] == pytest.approx(race.x)
