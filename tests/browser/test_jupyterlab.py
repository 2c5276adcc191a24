"""The widgets in a real JupyterLab, in headless Chromium.

Without Chromium, Playwright or JupyterLab these skip, unless PYKINE_REQUIRE_BROWSER=1 is set.
"""

import importlib.util
import math
import os
import shutil
import time

import pytest
from browser.lab_session import PATIENCE, Notebook, jupyterlab

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PACKAGES = ("playwright", "jupyterlab", "ipywidgets", "anywidget")


@pytest.fixture(scope="module")
def chromium():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    missing = [name for name in PACKAGES if importlib.util.find_spec(name) is None]
    missing += [] if path else ["Chromium on PATH"]
    if missing:
        required = os.environ.get("PYKINE_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)(f"the browser test needs {', '.join(missing)}")
    return path


@pytest.fixture(scope="module")
def lab(chromium, tmp_path_factory):
    from playwright.sync_api import sync_playwright

    home, requests, errors = tmp_path_factory.mktemp("lab"), [], []
    with jupyterlab(home) as (address, token), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1400, "height": 1000})
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error.stack or ""))
        yield Notebook(page, home, address, token)
        browser.close()
    assert [url for url in requests if not url.removeprefix("blob:").startswith(address)] == []
    assert [stack for stack in errors if "blob:" in stack] == []  # anywidget runs ours from a blob


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():  # each try is a round trip to the browser
        assert time.monotonic() < deadline, "the condition never came true"


class Player:
    """Plays a game against a clock that it turns itself, so a slow machine cannot spoil a jump."""

    def __init__(self, lab, call):
        self.lab, self.keyboard = lab, lab.page.keyboard
        lab.show(call)
        self.view = lab.page.locator(".pykine-game[data-phase]")
        self.view.locator("canvas").click()

    def __enter__(self):
        self.lab.page.evaluate("window.held = performance.now(); performance.now = () => held")
        return self

    def __exit__(self, *_):
        self.lab.page.evaluate("delete performance.now")

    def wait(self, seconds):
        """Let game time pass, and wait until the kernel has played it."""
        self.lab.page.evaluate("ms => { held += ms; }", 1000 * seconds)
        tick = self.lab.ask("widget._scene['tick']") + 4  # these may have been sent before
        until(
            lambda: self.lab.ask(f"widget._scene['tick'] > {tick} or not widget._scene['moving']")
        )

    def wait_for(self, expression):
        until(lambda: self.lab.ask(expression) or self.wait(0.2))

    def sees(self, text):
        self.view.get_by_role("status").filter(has_text=text).wait_for()

    def canvas(self):
        return self.view.locator("canvas").evaluate("canvas => canvas.toDataURL()")


def test_dragging_a_slider_changes_the_figure(lab):
    lab.show("projectile()")
    page, title = lab.page, lab.page.locator(".pykine-title")
    title.filter(has_text="Range 40.8 m").wait_for()
    path = page.locator(".pykine-picture polyline")
    before = path.get_attribute("points")
    slider = page.locator(".widget-slider", has_text="speed (m/s)")
    slider.locator(".noUi-handle").drag_to(slider.locator(".widget-readout"))  # past its end
    title.filter(has_text=f"Range {60**2 / 9.81:.1f} m").wait_for()
    assert path.get_attribute("points") != before


def test_a_ball_stays_chosen_once_the_browser_has_rounded_its_drag(lab):
    lab.show("projectile()")
    lab.page.get_by_label("ball", exact=True).select_option("baseball")
    lab.page.locator(".widget-readout", has_text="0.0055").wait_for()
    lab.page.locator(".widget-slider", has_text="moment").locator(".noUi-handle").press(
        "ArrowRight"
    )
    until(lambda: lab.ask("widget.controls['moment'].value") == 31)
    assert lab.ask("widget.controls['ball'].value") == "baseball"


@pytest.mark.parametrize(
    ("call", "label", "expected"),
    [
        ("integrators()", "dt (s)", "in steps of 0.4 s"),
        ("pendulum()", "frames", "After 700 frames"),
        ("hurdles(jump_speed=4.59)", "jump (m/s)", "A take-off window of"),
    ],
)
def test_the_other_explorers_follow_a_slider(lab, call, label, expected):
    lab.show(call)
    slider = lab.page.locator(".widget-slider", has_text=label)
    slider.locator(".noUi-handle").press("ArrowRight")
    lab.page.locator(".pykine-title", has_text=expected).wait_for()


def test_a_long_jump_by_keyboard(lab):
    with Player(lab, "long_jump(seed=1)") as player:
        at_the_start = player.canvas()
        while lab.ask("widget.game.phase") == "run_up":
            player.keyboard.press("ArrowLeft")
            player.keyboard.press("ArrowRight")
            player.wait(0.2)
        player.keyboard.down("Space")
        for _ in range(3):
            player.wait(0.2)
        player.keyboard.up("Space")
        player.wait_for("len(widget.game.attempts)")
        distance, angle = lab.ask("[widget.game.best, widget.game.attempts[0].angle]")
        assert math.degrees(angle) == pytest.approx(36)  # 60° a second, for 0.6 s
        assert 6 < distance < 9
        player.sees(f"{distance:.2f} m, from")
        assert player.canvas() != at_the_start


def test_a_foul_and_a_new_round_by_buttons(lab):
    with Player(lab, "long_jump(1, pk.longjump.Rules(runway=1, tap_gain=5))") as player:
        player.view.get_by_role("button", name="Run").click()
        player.view.get_by_role("button", name="Jump").hover()
        lab.page.mouse.down()
        player.wait_for("len(widget.game.attempts)")
        lab.page.mouse.up()
        player.sees("Foul")
        assert lab.ask("widget.game.attempts[0].angle") > 0
        player.view.get_by_role("button", name="New round").click()
        player.sees("Tap to run")
        assert lab.ask("[widget.game.seed, widget.game.attempts]") == [2, []]


def test_a_hurdle_jump_by_keyboard(lab):
    with Player(lab, "hurdle_race()") as player:
        player.keyboard.press("Space")
        player.wait_for("widget._scene['inZone']")
        player.keyboard.press("Space")
        player.wait_for("widget.race.state.over")
        player.sees("Hit hurdle 2")  # having cleared the first
        assert lab.ask("[widget.race.state.cleared, len(widget.race.result().jumps)]") == [1, 1]


def test_game_keys_do_not_reach_jupyterlab(lab):
    player = Player(lab, "hurdle_race('400m_men')")
    for key in "bmdda":  # add a cell below, make it Markdown, delete it, add one above
        player.keyboard.press(key)
    player.sees("auto-player")
    cells = "() => [...jupyterapp.shell.currentWidget.model.cells].map(cell => cell.type)"
    assert lab.page.evaluate(cells) == ["code"]


@pytest.mark.parametrize("leave", ["escape", "clear the output"])
def test_a_game_runs_in_real_time_and_stops_when_it_is_left(lab, leave):
    player = Player(lab, "hurdle_race('400m_men', max_speed=0.5)")  # over a minute to a hurdle
    player.keyboard.press("Space")
    until(lambda: lab.ask("widget.race.state.frame") > 10)
    until(lambda: lab.widget_messages(frames=5) > 0)
    if leave == "escape":
        player.keyboard.press("Escape")
    else:
        lab.command("notebook:clear-all-cell-outputs")
        player.view.wait_for(state="detached")
    assert lab.widget_messages(frames=60) == 0
    assert lab.ask("widget._scene['moving']")  # so it is paused, not over
