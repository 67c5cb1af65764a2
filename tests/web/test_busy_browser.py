"""Chromium can give a page opened from a file a dead storage area: see `store.js`."""

import os
import signal
import threading
import time
from contextlib import contextmanager

import pytest

import norigen
from tests.support.grids import EASY

LOADS = 15
WHOLE_BROWSER = True

# The page reloads itself and reports its first cell, so that no load waits for Playwright.
RELOADS = """count => new MutationObserver((_, observer) => {
  const mark = document.querySelector("[role=gridcell]")?.dataset.mark;
  if (!mark) return;
  observer.disconnect();
  window.name += `${mark} `;
  if (window.name.split(" ").length > count) console.log(window.name);
  else setTimeout(() => location.reload(), 5);
}).observe(document, { childList: true, subtree: true })"""


@contextmanager
def stuttering(browser):
    """Pause the browser's main process in pulses, so that its pages run ahead of it."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    main = next(process["id"] for process in processes if process["type"] == "browser")
    done = threading.Event()

    def pulse():
        while not done.wait(0.01):
            os.kill(main, signal.SIGSTOP)
            time.sleep(0.05)
            os.kill(main, signal.SIGCONT)

    thread = threading.Thread(target=pulse)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@pytest.fixture(params=["player", pytest.param("site", marks=pytest.mark.slow)])
def opened(request, play, visit, tmp_path):
    if request.param == "player":
        return play(EASY, disk=True)
    norigen.daily("2026-03-01", archive=tmp_path / "archive")
    norigen.site(tmp_path / "archive", tmp_path / "site", date="2026-03-01")
    return visit((tmp_path / "site/index.html").as_uri())


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="processes cannot be paused here")
def test_progress_survives_reloads_in_a_busy_browser(browser, opened):
    opened.click((1, 1))
    opened.page.add_init_script(f"({RELOADS})({LOADS})")
    with stuttering(browser), opened.page.expect_console_message(timeout=180_000) as report:
        opened.page.reload(wait_until="commit", timeout=180_000)
    assert report.value.text.split() == ["shade"] * LOADS
