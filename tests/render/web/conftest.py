import shutil

import pytest
from playwright.sync_api import sync_playwright

import norigen
from tests.support.browser import Table
from tests.support.grids import EASY

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        pytest.skip("there is no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Open a page in a new profile. A script error, or a request to elsewhere, fails the test."""
    contexts, troubles = [], []

    def opened(url, script=None, now=None, **options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(20_000)
        home = url.rpartition("/")[0]
        context.on("request", lambda r: r.url.startswith(home) or troubles.append(r.url))
        context.on("weberror", lambda error: troubles.append(error.error))
        if script:
            context.add_init_script(script)
        if now:
            context.clock.set_fixed_time(now)
        page = context.new_page()
        page.goto(url)
        page.get_by_role("gridcell").first.wait_for()
        return Table(page)

    yield opened
    for context in contexts:
        context.close()
    assert troubles == []


@pytest.fixture
def play(visit, tmp_path):
    def opened(*grids, title="Norinori", **options):
        path = tmp_path / "page.html"
        path.write_text(norigen.page(grids or [EASY], title=title), "utf-8")
        return visit(path.as_uri(), **options)

    return opened


@pytest.fixture
def table(play):
    return play()
