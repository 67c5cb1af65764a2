from urllib.parse import urljoin

import pytest

import norigen
from tests.support.browser import Table, serving
from tests.support.grids import EASY
from tests.support.shared import shared_generation  # noqa: F401
from tests.support.tabs import Tab, idle_tabs


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    """The address of any temporary file, on a server of our own."""
    root = tmp_path_factory.getbasetemp()
    with serving(root) as home:
        yield lambda path: f"{home}/{path.relative_to(root).as_posix()}"


@pytest.fixture
def visit(browser, hosted, tmp_path):
    """Open a page in an empty profile. A script error, or a request to elsewhere, fails the test.

    With `now`, the clock stands still at that time until the test moves it.
    """
    opened_tabs, our_server = [], urljoin(hosted(tmp_path), "/")

    def opened(url, script=None, now=None, ready="[role=gridcell]", **options):
        # A start-up script cannot be taken back, and only our own server is sure to outlast a test.
        reusable = not script and url.startswith(our_server)
        idle = idle_tabs(browser, bool(now), options) if reusable else None
        tab = idle.pop() if idle else Tab(browser, bool(now), options)
        opened_tabs.append((tab, idle))
        if script:
            tab.context.add_init_script(script)
        if now:
            tab.context.clock.set_system_time(now)
        tab.go(url)
        tab.page.locator(ready).first.wait_for()
        return Table(tab.page)

    yield opened
    troubles = [trouble for tab, _ in opened_tabs for trouble in tab.troubles]
    for tab, idle in opened_tabs:
        if idle is None or troubles or tab.page.is_closed():
            tab.context.close()
        else:
            tab.wipe()
            idle.append(tab)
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
