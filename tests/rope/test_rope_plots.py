"""The plots show the results' own numbers, and say what they leave out."""

import numpy as np
import pytest
from PIL import Image
from rope.recipe_model import POST

from pykine.pendulum import budget, damping, swing

PULLBACK = POST | {"scheme": "pullback"}
FIXED = PULLBACK | {"arithmetic": "fixed"}


def legend_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


@pytest.mark.parametrize("kind", ["path", "angle", "energy", "pulls"])
def test_a_swing_draws_its_frames(kind):
    path = swing(48, 60, 200, **FIXED)
    ax = path.plot(kind=kind, unit="px", time_unit="frames")
    assert np.array_equal(ax.lines[0].get_ydata(), getattr(path, "y" if kind == "path" else kind))
    assert ax.get_xlabel() == ("x (px)" if kind == "path" else "time (frames)")


def test_fixed_and_float_overlay():
    ax = damping(48, 60, cycles=3, **PULLBACK).plot()
    assert damping(48, 60, cycles=3, **FIXED).plot(ax) is ax
    assert legend_of(ax) == ["pullback, float64", "pullback, 8 bits, truncate"]
    assert ax.lines[1].get_ydata().round(1).tolist() == [60, 46.9, 37.0, 30.6]
    assert ax.lines[0].get_color() != ax.lines[1].get_color()


def test_damping_against_bits():
    ax = damping(48, 60, cycles=3, frac_bits=[8, 5], **FIXED).plot(kind="frac_bits")
    damping(48, 60, cycles=3, **PULLBACK).plot(ax, kind="frac_bits")
    assert ax.lines[0].get_xydata().round(1).tolist() == [[5, 33.4], [8, 30.6]]
    assert round(ax.lines[1].get_ydata()[0], 1) == 30.2


def test_budget_bars():
    lost = budget(48, 60, frac_bits=[5, 8], **FIXED)
    ax = lost.plot()
    assert [bar.get_height() for bar in ax.patches] == [*lost.scheme, *lost.rounding, *lost.total]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["5 bits", "8 bits"]


def test_a_huge_batch_says_what_is_left_out():
    lengths = np.linspace(1, 2, 2000).reshape(2, -1)
    for result in (swing(lengths, 1, 5), damping(lengths, 1, cycles=1), budget(lengths, 1)):
        assert any("of 2,000 ropes" in text.get_text() for text in result.plot().texts)


@pytest.mark.parametrize("length", [np.nan, []])
def test_nothing_to_show_gives_labelled_axes(length):
    for result in (swing(length, 1, 5), damping(length, 1), budget(length, 1)):
        ax = result.plot()
        ax.figure.canvas.draw()
        assert ax.get_ylabel()


def test_an_unknown_kind_is_refused():
    with pytest.raises(ValueError, match="Did you mean 'energy'"):
        swing(1, 1, 5).plot(kind="energi")


def test_the_animation_saves_as_a_gif(tmp_path):
    swing(1, [1, 2.5], 50).animate().save(tmp_path / "swing.gif", dpi=30)
    with Image.open(tmp_path / "swing.gif") as gif:
        assert gif.n_frames > 30
