import itertools

import pytest
from browser.chromium import LAPTOP, PATIENCE, View, launch

from pykine.widgets._pages import write_pages

_VISITS = itertools.count()  # in the address, so that each visit loads the page again


@pytest.fixture(scope="module")
def browser():
    with launch() as launched:
        yield launched


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return write_pages(tmp_path_factory.mktemp("pages")).parent


@pytest.fixture(scope="module")
def _pages():
    """One tab for each kind of screen, since a new one takes a second."""
    return {}


@pytest.fixture
def visit(browser, site, _pages):
    """Open a page from disk, with the network off. It may ask for nothing, and raise nothing."""
    problems, listeners = [], []

    def open_page(address, screen=LAPTOP, theme="light"):
        if repr(screen) not in _pages:
            _pages[repr(screen)] = browser.new_page(offline=True, **screen)
        page = _pages[repr(screen)]
        page.set_default_timeout(1000 * PATIENCE)
        page.emulate_media(color_scheme=theme)
        for event, listener in {
            "request": lambda request: request.url.startswith("file:") or problems.append(request),
            "pageerror": lambda error: problems.append(error.stack),
        }.items():
            page.on(event, listener)
            listeners.append((page, event, listener))
        name, _, settings = str(address).partition("#")
        page.goto(f"{(site / name).with_suffix('.html').as_uri()}?{next(_VISITS)}#{settings}")
        return View(page).hold_clock()

    yield open_page
    for page, event, listener in listeners:
        page.remove_listener(event, listener)
    assert problems == []
