import pytest

import norigen
from tests.support.browser import Table, serving
from tests.support.grids import EASY
from tests.support.shared import shared_generation  # noqa: F401


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """The address of any temporary file, on a server of our own."""
    root = tmp_path_factory.getbasetemp()
    with serving(root) as home:
        yield lambda path: f"{home}/{path.relative_to(root).as_posix()}"


@pytest.fixture
def visit(browser):
    """Open a page in a new profile. A script error, or a request to elsewhere, fails the test.

    With `now`, the clock stands still at that time until the test moves it.
    """
    contexts, troubles = [], []

    def opened(url, script=None, now=None, ready="[role=gridcell]", **options):
        contexts.append(context := browser.new_context(**{"timezone_id": "UTC", **options}))
        context.set_default_timeout(20_000)
        home = url.partition("#")[0].rpartition("/")[0], "blob:"
        context.on("request", lambda r: r.url.startswith(home) or troubles.append(r.url))
        context.on("weberror", lambda error: troubles.append(error.error))
        if script:
            context.add_init_script(script)
        if now:
            context.clock.install(time="2020-01-01T00:00Z")
            context.clock.pause_at(now)
        page = context.new_page()
        page.goto(url)
        page.locator(ready).first.wait_for()
        return Table(page)

    yield opened
    for context in contexts:
        context.close()
    assert troubles == []


@pytest.fixture
def play(visit, hosted, tmp_path):
    def opened(*grids, title="Norinori", lang=None, disk=False, **options):
        path = tmp_path / "page.html"
        path.write_text(norigen.page(grids or [EASY], title=title, lang=lang), "utf-8")
        return visit(path.as_uri() if disk else hosted(path), **options)

    return opened


@pytest.fixture
def table(play):
    return play()
