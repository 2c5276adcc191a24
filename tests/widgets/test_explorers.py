"""The explorers without a browser: their settings, and what their saved pictures say."""

import math
import random
import re
import subprocess
import sys
from xml.etree import ElementTree

import ipywidgets
import matplotlib.pyplot as plt
import pytest
from pint import Quantity

import pykine as pk

EXPLORERS = ("projectile", "integrators", "pendulum", "hurdles")
# As version 0.1.0 had them.
RELEASED = {
    "projectile": "speed=20 angle=45 height=0 quadratic_drag=0 wind=0 gravity=9.81 target_x=35 "
    "target_y=0 method=off fps=10 moment=30 show_velocity=True show_acceleration=True "
    "show_target=True",
    "integrators": "problem=oscillator view=motion dt=0.25 explicit_euler=True midpoint=False "
    "semi_implicit_euler=True heun=False verlet=True rk4=True",
    "pendulum": "length=48 angle=60 gravity=0.125 scheme=pullback kick=0 stiffness=0.125 "
    "arithmetic=fixed frac_bits=8 rounding=truncate frames=600 moment=8",
    "hurdles": "speed=8.5 jump_speed=5 takeoff=4.3 hurdle_height=1.067 quadratic_drag=0 wind=0 "
    "method=off fps=30 collision=swept",
}


def svg(explorer):
    return explorer._repr_mimebundle_()["image/svg+xml"]


def words(explorer):
    texts = ElementTree.fromstring(svg(explorer)).iterfind(".//{*}text")
    return "\n".join("".join(text.itertext()) for text in texts)


@pytest.mark.parametrize("name", EXPLORERS)
def test_the_released_controls_keep_their_names_and_defaults(name):
    controls = getattr(pk.widgets, name)().controls
    for control, default in (pair.split("=") for pair in RELEASED[name].split()):
        assert str(controls[control].value).removesuffix(".0") == default


def test_a_control_is_got_set_observed_and_linked():
    explorer, seen, mine = pk.widgets.projectile(), [], ipywidgets.FloatSlider(max=500)
    explorer.controls["speed"].observe(
        lambda change: seen.append((change.old, change.new)), "value"
    )
    ipywidgets.link((explorer.controls["speed"], "value"), (mine, "value"))
    mine.value = 275
    assert explorer.get_state()["speed"] == 275
    explorer.set_state({"speed": 12.5})  # as the browser does
    assert (seen, mine.value) == ([(20, 275), (275, 12.5)], 12.5)
    with pytest.raises(ValueError, match="speed must be a number"):
        explorer.controls["speed"].value = math.nan
    assert explorer.controls["speed"].value == 12.5


def test_a_quantity_is_converted_to_the_unit_that_is_shown():
    given = {"angle": Quantity(math.pi / 6, "rad"), "speed": Quantity(72, "km/h")}
    controls = pk.widgets.projectile(**given).controls
    assert (controls["angle"].value, controls["speed"].value) == pytest.approx((30, 20))


def test_ball_and_drag_follow_each_other():
    explorer = pk.widgets.projectile(ball="cannonball", speed=60)
    controls, drag = explorer.controls, pk.BALLS["cannonball"].quadratic_drag
    assert controls["quadratic_drag"].value == drag
    assert f"Range {pk.flight(60, math.pi / 4, quadratic_drag=drag).range:.1f}" in words(explorer)
    assert not controls["wind"].disabled
    controls["quadratic_drag"].value = 0.02
    assert controls["ball"].value == "custom"
    controls["ball"].value = "no air"
    assert controls["quadratic_drag"].value == 0
    assert controls["wind"].disabled


def test_a_throw_shows_the_textbook_numbers():
    text = words(pk.widgets.projectile(speed=30, angle=30, gravity=10, moment=50))
    assert f"Range {90 * math.sin(math.pi / 3):.1f} m, apex 11.2 m, 3.00 s" in text
    assert "velocity at 1.50 s: (25.98, 0.00), 25.98 m/s" in text
    assert "acceleration at 1.50 s: (0.00, −10.00), 10.00 m/s²" in text


def test_spin_lifts_the_ball_and_a_slope_ends_the_flight():
    ball = pk.BALLS["golf_ball"]
    air = {"quadratic_drag": ball.quadratic_drag, "lift": ball.lift(100 * math.pi, 60)}
    flight = pk.flight(60, 45, ground_angle=-10, degrees=True, **air)
    explorer = pk.widgets.projectile(speed=60, ball="golf_ball", spin=3000, ground_angle=-10)
    assert f"Range {flight.range:.1f} m, apex {flight.apex:.1f} m" in words(explorer)


def test_the_acceleration_feels_drag_and_wind():
    explorer = pk.widgets.projectile(angle=0, height=9, quadratic_drag=0.01, wind=-10, moment=0)
    assert "acceleration at 0.00 s: (−9.00, −9.81)" in words(explorer)


@pytest.mark.parametrize(
    ("target", "verdict"),
    [((35, 0), "65.0 m long"), ((50, 10), "15.0 m too high"), ((50, 25.3), "hit")],
)
def test_a_miss_is_measured_as_a_class_would(target, verdict):
    shot = {"speed": math.sqrt(1000), "gravity": 10}  # it lands at 100 m, and peaks at 25 m
    explorer = pk.widgets.projectile(**shot, target_x=target[0], target_y=target[1])
    assert f"target: {verdict}" in words(explorer)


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


def test_a_hurdle_window_matches_the_closed_form():
    width = 8 * 2 * math.sqrt(5.5**2 - 2 * 9.81 * 1.067) / 9.81 - 0.7
    middle = 8 * 5.5 / 9.81
    for takeoff, verdict in ((middle, "clears"), (middle + 0.51 * width, "does not clear")):
        text = words(pk.widgets.hurdles(speed=8, jump_speed=5.5, takeoff=takeoff))
        assert f"window of {width:.2f} m" in text
        assert f"before it, {verdict} the hurdle" in text


@pytest.mark.parametrize(
    ("name", "start", "note"),
    [
        ("pendulum", {"frac_bits": 4}, "rope stretched"),
        ("hurdles", {"method": "rk4", "fps": 5, "collision": "frame"}, "can miss the hurdle"),
        ("integrators", {"problem": "drag", "view": "energy"}, "does not keep its energy"),
    ],
)
def test_warnings_and_errors_show_in_the_picture(name, start, note):
    assert note in words(getattr(pk.widgets, name)(**start)).replace("\n", " ")


@pytest.mark.parametrize("name", EXPLORERS)
def test_any_setting_draws_a_sound_picture_and_no_pyplot_figure(name):
    explorer, chance = getattr(pk.widgets, name)(), random.Random(0)
    controls = [control for key, control in explorer.controls.items() if key != "title"]
    for _ in range(4):
        for control in chance.sample(controls, 5):
            if hasattr(control, "options"):
                control.value = chance.choice(control.options)
            elif hasattr(control, "max"):
                control.value = chance.choice([control.min, control.max])
            else:
                control.value = not control.value
        assert not re.search(r"\b(nan|inf|encountered)\b", words(explorer)), explorer._values()
    assert plt.get_fignums() == []


@pytest.mark.parametrize(
    ("start", "error", "message"),
    [
        ({"sped": 3}, ValueError, "Did you mean 'speed'"),
        ({"speed": 1e4}, ValueError, "speed must be from 0 to 3000"),
        ({"speed": math.nan}, ValueError, "speed must be a number"),
        ({"speed": "fast"}, TypeError, "speed"),
        ({"speed": [1, 2]}, TypeError, "one number"),
        ({"moment": Quantity(50, "percent")}, ValueError, "plain number, in %"),
        ({"fps": 7.5}, ValueError, "whole number"),
        ({"ball": "brick"}, ValueError, "'baseball'"),
        ({"show_target": "no"}, TypeError, "True or False"),
        ({"title": 3}, TypeError, "must be text"),
        ({"title": "x" * 201}, ValueError, "at most 200"),
    ],
)
def test_a_bad_starting_value_is_refused(start, error, message):
    with pytest.raises(error, match=message):
        pk.widgets.projectile(**start)


def test_a_saved_picture_is_dark_on_white_in_any_viewer(tmp_path):
    explorer = pk.widgets.hurdles(title="$5 <b>or</b> $6\0")
    with plt.style.context("dark_background"):
        explorer.save(tmp_path / "window.svg")
    text = (tmp_path / "window.svg").read_text(encoding="utf-8")
    assert text == svg(explorer)
    assert not re.search(r"var\(|currentColor", text)
    assert "fill: #ffffff" in ElementTree.fromstring(text).find(".//{*}g/{*}path").get("style")
    assert "$5 <b>or</b> $6" in words(explorer)
    with pytest.raises(ValueError, match=r"must end in \.svg or \.html"):
        explorer.save(tmp_path / "window.png")


@pytest.mark.parametrize("name", pk.widgets.__all__)
def test_close_releases_every_control(name):
    registry = ipywidgets.widgets.widget._instances
    before = set(registry)
    widget = getattr(pk.widgets, name)()
    assert all(control.comm for control in widget.controls.values())
    widget.close()
    widget.close()
    assert set(registry) <= before


def test_without_the_extra_pages_are_written_and_a_widget_names_the_install_command(tmp_path):
    code = """
import sys
sys.modules.update(ipywidgets=None, anywidget=None, traitlets=None)
import pykine.__main__, pykine.widgets
pykine.__main__.main(["pages", sys.argv[1]])
for name in pykine.widgets.__all__:
    try:
        getattr(pykine.widgets, name)()
    except ImportError as error:
        print(error)
"""
    command = [sys.executable, "-c", code, tmp_path / "new" / "folder"]
    output = subprocess.run(command, capture_output=True, text=True, check=True)
    assert output.stdout.count('pip install ".[notebook]"') == 6
    pages = {path.stem: path.read_text(encoding="utf-8") for path in command[-1].iterdir()}
    assert set(pages) == {"index", *pk.widgets.__all__}
    assert set(re.findall(r'href="(\w+)\.html"', pages["index"])) == set(pk.widgets.__all__)
    assert not any(re.search(r"https?:|\bfetch\(|^import |url\(", text) for text in pages.values())
