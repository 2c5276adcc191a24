"""Headless Chromium, and a widget in it as a user meets it.

Without Chromium or a package, a test skips, unless PYKINE_REQUIRE_BROWSER=1 is set.
"""

import contextlib
import importlib.util
import os
import re
import shutil
import time

import pytest

PATIENCE = 120  # s: only a failure waits this long
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
LAPTOP = {"viewport": {"width": 1366, "height": 657}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@contextlib.contextmanager
def launch(*packages):
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    needed = ("playwright", "anywidget", *packages)
    missing = [name for name in needed if importlib.util.find_spec(name) is None]
    if missing := missing + ([] if path else ["Chromium on PATH"]):
        required = os.environ.get("PYKINE_REQUIRE_BROWSER") == "1"
        (pytest.fail if required else pytest.skip)(f"the browser tests need {', '.join(missing)}")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        time.sleep(0.02)
        assert time.monotonic() < deadline, "the condition never came true"


def numbers_in(text):
    return [float(each.replace("−", "-")) for each in re.findall(r"−?\d+(?:\.\d+)?", text)]


class View:
    """One widget. The test turns its clock, so that a slow machine cannot spoil a jump."""

    def __init__(self, page):
        self.page, self.keyboard = page, page.keyboard
        self.root = page.locator(".pykine[data-theme]")
        self.root.wait_for()

    def hold_clock(self):
        self.page.evaluate("held = Math.ceil(performance.now()); performance.now = () => held; 0")
        return self

    def wait(self, seconds=0, *, tapping=None, until_phase=None, until_text=None):
        """Let time pass, a fifth of a second to a display frame, and let the widget draw."""
        self.root.evaluate(
            """async (root, [left, key, phase, text]) => {
                const stage = root.querySelector(".pk-stage");
                await new Promise(requestAnimationFrame);
                const isDone = () =>
                    root.dataset.phase === phase || (text && root.textContent.includes(text));
                while (left > 0 && !isDone()) {
                    for (const type of key ? ["keydown", "keyup", "keydown", "keyup"] : []) {
                        stage.dispatchEvent(new KeyboardEvent(type, { key }));
                    }
                    held += Math.min(left, 200);
                    left -= 200;
                    await new Promise(requestAnimationFrame);
                }
            }""",
            [round(1000 * seconds), tapping, until_phase, until_text],
        )

    @property
    def phase(self):
        self.wait()
        return self.root.get_attribute("data-phase")

    @property
    def headline(self):
        self.wait()
        return self.root.get_by_role("status").inner_text()

    @property
    def notes(self):
        self.wait()
        return self.root.locator(".pk-notes").inner_text()

    def sees(self, text):
        self.root.get_by_role("status").filter(has_text=text).wait_for()

    def reading(self, label):
        self.wait()
        row = self.root.locator(".pk-readings > div", has=self.page.locator("dt", has_text=label))
        return row.locator("dd").inner_text()

    def button(self, name):
        return self.root.get_by_role("button", name=re.compile(f"^{name}"))

    def box(self, setting):
        return self.root.locator(f"[data-setting={setting}] input[type=text]")

    def type(self, setting, text):
        self.box(setting).fill(text)
        self.box(setting).press("Enter")

    def value(self, setting):
        self.wait()
        return numbers_in(self.box(setting).input_value())[0]

    def centre(self, name):
        self.wait()
        box = self.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def drag(self, name, right, up):
        (x, y), mouse = self.centre(name), self.page.mouse
        mouse.move(x, y)
        mouse.down()
        mouse.move(x + right, y - up, steps=2)
        mouse.up()

    def long_jump(self, hold):
        """Run up, and hold Space for so many seconds."""
        self.wait(30, tapping="ArrowLeft", until_phase="board")
        self.keyboard.down("Space")
        self.wait(hold)
        self.keyboard.up("Space")
        self.wait(1.8, until_phase="result")
