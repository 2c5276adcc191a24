"""The explorers, without a browser: what their pictures say, for any setting of the controls."""

import math
import random
import re
import subprocess
import sys
from xml.etree import ElementTree

import ipywidgets
import matplotlib.pyplot as plt
import pytest

import pykine as pk
from pykine._plot import style

EXPLORERS = ("projectile", "integrators", "pendulum", "hurdles")


def svg(explorer):
    return explorer._repr_mimebundle_()["image/svg+xml"]


def find(explorer, tag):
    return list(ElementTree.fromstring(svg(explorer)).iterfind(f".//{{*}}{tag}"))


def words(explorer):
    return "\n".join(text.text or "" for text in find(explorer, "text"))


def click(explorer, label):
    rows = [cell for cell in explorer.children[1].children if isinstance(cell, ipywidgets.HBox)]
    (button,) = (each for row in rows for each in row.children if each.description == label)
    button.click()


def test_a_throw_shows_the_textbook_numbers_and_is_drawn_to_scale():
    explorer = pk.widgets.projectile(speed=30, angle=30, gravity=10, moment=50)
    text = words(explorer)
    assert f"Range {90 * math.sin(math.pi / 3):.1f} m, apex 11.2 m, 3.00 s" in text
    assert "velocity at 1.50 s: (25.98, 0.00), 25.98 m/s" in text
    assert "acceleration at 1.50 s: (0.00, −10.00), 10.00 m/s²" in text
    (path,) = find(explorer, "polyline")
    x, y = zip(*(map(float, pair.split(",")) for pair in path.get("points").split()), strict=True)
    assert (y[0] - min(y)) / (x[-1] - x[0]) == pytest.approx(math.tan(math.pi / 6) / 4, rel=2e-3)


def test_the_acceleration_arrow_feels_drag_and_wind():
    explorer = pk.widgets.projectile(angle=0, height=9, quadratic_drag=0.01, wind=-10, moment=0)
    assert "acceleration at 0.00 s: (−9.00, −9.81)" in words(explorer)


def test_ball_and_drag_follow_each_other():
    explorer = pk.widgets.projectile(ball="cannonball", speed=60)
    controls, drag = explorer.controls, pk.BALLS["cannonball"].quadratic_drag
    assert controls["quadratic_drag"].value == round(drag, 4)
    assert f"Range {pk.flight(60, math.pi / 4, quadratic_drag=drag).range:.1f}" in words(explorer)
    assert not controls["wind"].disabled
    controls["quadratic_drag"].value = 0.02
    assert controls["ball"].value == "custom"
    controls["ball"].value = "no air"
    assert controls["quadratic_drag"].value == 0
    assert controls["wind"].disabled


def test_aiming_hits_the_target_or_says_that_nothing_can():
    explorer = pk.widgets.projectile(ball="baseball", wind=-5, target_x=20, target_y=4)
    assert "missed by" in words(explorer)
    click(explorer, "Aim")
    assert "Hit!" in words(explorer)
    explorer.controls["target_x"].value = 150
    click(explorer, "Aim")
    assert "no forward throw reaches" in explorer._note.value


def test_the_last_five_shots_are_kept_until_cleared():
    explorer = pk.widgets.projectile()
    for angle in range(10, 80, 10):
        explorer.controls["angle"].value = angle
        click(explorer, "Keep shot")
    assert re.findall(r"20 m/s, (\d+)°", words(explorer)) == ["30", "40", "50", "60", "70"]
    click(explorer, "Clear shots")
    assert len(find(explorer, "polyline")) == 1


def test_the_axes_hold_still_under_a_small_change():
    explorer = pk.widgets.projectile()
    ticks = re.findall(r"(?m)^\d+$", words(explorer))
    explorer.controls["speed"].value = 16
    assert re.findall(r"(?m)^\d+$", words(explorer)) == ticks


@pytest.mark.parametrize("method", pk.METHODS)
def test_a_frame_loop_has_its_methods_colour_and_no_arrow_shares_it(method):
    explorer, color = pk.widgets.projectile(method=method), style.METHOD_COLORS[method]
    assert [line.get("stroke") for line in find(explorer, "polyline")][-1] == color
    assert color not in [path.get("fill") for path in find(explorer, "path")]


def test_velocity_first_lands_one_frames_run_short():
    text = words(pk.widgets.projectile(method="semi_implicit_euler", fps=50))
    short = float(re.search(r"lands ([\d.]+) m short", text)[1])
    assert short == pytest.approx(20 * math.sqrt(0.5) / 50, rel=0.01)


def test_integrators_show_their_orders_and_exactness():
    explorer = pk.widgets.integrators(problem="pendulum", midpoint=True, heun=True)
    orders = dict(re.findall(r"(\w+): error \S+, order (\d)", words(explorer)))
    assert orders == {name: str(method.order) for name, method in pk.METHODS.items()}
    explorer.controls["problem"].value = "vacuum"
    assert "verlet: exact" in words(explorer)


def test_the_rope_loses_energy_to_its_scheme():
    def kept(**start):
        return int(re.search(r"rope has (\d+)%", words(pk.widgets.pendulum(**start)))[1])

    assert kept(scheme="pullback") < 20
    assert kept(scheme="shake") == pytest.approx(100, abs=2)


@pytest.mark.parametrize("start", [{}, {"scheme": "spring", "angle": 140}])  # over the top, too
def test_the_rope_curves_hold_every_frame(start):
    lines = find(pk.widgets.pendulum(**start), "polyline")
    points = [line.get("points").split() for line in lines if line.get("stroke") == style.BLUE]
    assert sum(map(len, points)) == 2 * 601  # the angle and the energy


def test_a_hurdle_window_matches_the_closed_form():
    width = 8 * 2 * math.sqrt(5.5**2 - 2 * 9.81 * 1.067) / 9.81 - 0.7
    middle = 8 * 5.5 / 9.81
    for takeoff, verdict in ((middle, "clears"), (middle + 0.51 * width, "hits")):
        text = words(pk.widgets.hurdles(speed=8, jump_speed=5.5, takeoff=takeoff))
        assert f"window of {width:.2f} m" in text
        assert verdict in text.splitlines()


@pytest.mark.parametrize(
    ("name", "start", "note"),
    [
        ("pendulum", {"frac_bits": 4}, "rope stretched"),
        ("hurdles", {"method": "rk4", "fps": 5, "collision": "frame"}, "can miss the hurdle"),
        ("integrators", {"problem": "drag", "view": "energy"}, "does not keep its energy"),
    ],
)
def test_warnings_and_errors_show_under_the_controls(name, start, note):
    assert note in getattr(pk.widgets, name)(**start)._note.value


@pytest.mark.parametrize("name", EXPLORERS)
def test_any_setting_draws_a_sound_picture_and_no_pyplot_figure(name):
    explorer, chance = getattr(pk.widgets, name)(), random.Random(0)
    controls, drawn = list(explorer.controls.values()), 0
    for _ in range(120):
        with explorer._one_redraw():  # which, unlike a callback, lets an exception out
            for control in chance.sample(controls, 4):
                if hasattr(control, "options"):
                    control.index = chance.randrange(len(control.options))
                elif hasattr(control, "max"):
                    inside = type(control.value)(chance.uniform(control.min, control.max))
                    control.value = chance.choice([control.min, control.max, inside])
                else:
                    control.value = not control.value
        assert not re.search(r"\b(nan|inf)\b", svg(explorer)), explorer._values()
        assert "encountered" not in explorer._note.value, explorer._values()  # NumPy's warnings
        assert len(svg(explorer)) < 150_000
        drawn += bool(find(explorer, "polyline"))
    assert drawn > 80
    assert plt.get_fignums() == []


@pytest.mark.parametrize(
    ("start", "error", "message"),
    [
        ({"sped": 3}, ValueError, "Did you mean 'speed'"),
        ({"speed": 100}, ValueError, "speed must be from 1 to 60"),
        ({"speed": math.nan}, ValueError, "speed must be a number"),
        ({"speed": "fast"}, TypeError, "speed"),
        ({"speed": [1, 2]}, TypeError, "one number"),
        ({"fps": 7.5}, ValueError, "whole number"),
        ({"ball": "brick"}, ValueError, "'baseball'"),
        ({"show_target": "no"}, TypeError, "True or False"),
    ],
)
def test_a_bad_starting_value_is_refused(start, error, message):
    with pytest.raises(error, match=message):
        pk.widgets.projectile(**start)


def test_save_writes_the_picture(tmp_path):
    explorer = pk.widgets.hurdles()
    explorer.save(tmp_path / "window.svg")
    assert (tmp_path / "window.svg").read_text(encoding="utf-8") == svg(explorer)
    with pytest.raises(ValueError, match=r"must end in \.svg"):
        explorer.save(tmp_path / "window.png")


@pytest.mark.parametrize("name", EXPLORERS)
def test_close_releases_every_control(name):
    registry = ipywidgets.widgets.widget._instances
    before = set(registry)
    getattr(pk.widgets, name)().close()
    assert set(registry) <= before


def test_without_the_extra_the_error_names_the_install_command():
    code = """
import sys
sys.modules.update(ipywidgets=None, anywidget=None, traitlets=None)
import pykine.widgets
for name in pykine.widgets.__all__:
    try:
        getattr(pykine.widgets, name)()
    except ImportError as error:
        print(error)
"""
    output = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert output.stdout.count('pip install ".[notebook]"') == 6
