import pickle

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image
from pytest import approx

import pykine as pk
from pykine._plot.style import METHOD_COLORS


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def marks(ax, marker):
    return [
        tuple(line.get_xydata()[0])
        for line in ax.lines
        if line.get_marker() == marker and len(line.get_xdata())
    ]


def test_a_path_is_drawn_to_scale_with_its_apex_and_landing():
    before = dict(matplotlib.rcParams)
    ax = pk.trajectory(20, 45, degrees=True, gravity=10).plot()
    assert (ax.get_xlabel(), ax.get_ylabel(), ax.get_aspect()) == (
        "distance x (m)",
        "height y (m)",
        1,
    )
    assert legend(ax) == ["true path", "apex", "landing"]
    assert marks(ax, "^") + marks(ax, "v") == [approx((20, 10)), approx((40, 0))]
    assert dict(matplotlib.rcParams) == before


def test_the_legend_names_what_differs_and_a_method_keeps_its_colour():
    _, own = plt.subplots()
    assert pk.flight(20, np.radians([30, 60])).plot(own) is own
    pk.flight(20, 1, dt=1 / 30, method="rk4").plot(own, unit="px", lw=5)
    assert legend(own) == ["30°", "60°", "rk4, dt 1/30", "apex", "landing"]
    (loop,) = (line for line in own.lines if line.get_label().startswith("rk4"))
    assert (loop.get_color(), loop.get_linewidth(), own.get_xlabel()) == (
        METHOD_COLORS["rk4"],
        5,
        "distance x (px)",
    )


def test_a_result_plots_what_it_was_made_from():
    speeds = np.array([10.0, 20.0])
    flights = pickle.loads(pickle.dumps(pk.flight(speeds, 0.5)))
    live = pk.flight(speeds, 0.5)
    speeds *= 3
    for result in (flights, live):
        assert result.plot().lines[1].get_ydata().max() == approx(result.apex[1], rel=1e-4)


def test_a_huge_batch_says_what_it_leaves_out():
    ax = pk.trajectory(np.linspace(5, 50, 5000), 1, samples=20).plot()
    assert sum(line.get_gid() == "path" for line in ax.lines) == 50
    assert ax.texts[0].get_text() == "showing 50 of 5,000 flights"
    ax = pk.flight(20, np.linspace(-1, 1, 100_000), height=-1e-9).plot()
    assert "50,000 that do not land are left out" in ax.texts[0].get_text()


@pytest.mark.parametrize(
    "speed", [np.nan, [], [np.nan, 5], 0, np.full(60, 7), np.full(60, np.nan)], ids=str
)
@pytest.mark.parametrize("loop", [{}, {"dt": 0.1}])
def test_nothing_to_see_is_no_error(speed, loop):
    for result in (
        pk.flight(speed, 1, **loop),
        pk.trajectory(speed, 1, **loop),
        pk.bounce(speed, 0.1),
    ):
        ax = result.plot()
        ax.figure.canvas.draw()
        assert ax.get_xlabel()


def test_an_animation_saves_as_a_gif_and_plays_inline(tmp_path):
    _, ax = plt.subplots(figsize=(3, 2), dpi=40)
    animation = pk.trajectory(5, [0.5, 1]).animate(ax)
    animation.save(tmp_path / "throw.gif")
    with Image.open(tmp_path / "throw.gif") as gif:
        assert gif.n_frames == 40
    assert ax.lines[-1].get_xydata()[0] == approx([pk.flight(5, 1).range, 0])
    assert "data:image/gif" in animation._repr_html_()


def test_tables_have_a_row_per_element_or_per_sample():
    table = pk.trajectory([[10], [20]], [0.3, 0.6, 0.9], samples=4).to_pandas()
    assert (table.shape, table.index.names[-1]) == ((24, 5), "sample")
    assert table.loc[(1, 2, 3), "x"] == pk.flight(20, 0.9).range
    assert pk.flight(20, 1, dt=0.1).to_pandas().columns[-1] == "frames"
    assert pk.flight(np.arange(1000), 1)._repr_html_().count("<tr>") == 12


def test_labels_have_the_digits_that_tell_paths_apart():
    def labels(flight):
        return [text.get_text() for text in flight.plot().get_legend().get_texts()][:2]

    assert labels(pk.flight([1000, 1234.5678], 1)) == ["speed 1000", "speed 1235"]
    assert labels(pk.flight(10, 1, gravity=[9.81, 9.807])) == ["gravity 9.81", "gravity 9.807"]


def test_several_bouncing_balls_can_be_told_apart():
    ax = pk.bounce(1, 0.01, restitution=[0.5, 0.9]).plot(label=["clay", "rubber"])
    assert [line.get_label() for line in ax.lines] == ["clay", "rubber"]
    assert ax.lines[0].get_color() != ax.lines[1].get_color()
