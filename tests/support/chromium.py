"""Chromium, started once for a whole run of browser tests."""

import shutil
from contextlib import ExitStack

import pytest

WHOLE_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
SHELL = "chromium-headless-shell"
FLAGS = ["--disable-gpu", "--disable-software-rasterizer", "--num-raster-threads=1"]


class Chromium:
    """Starts Playwright and a browser when one is first needed, and keeps them until `stop`."""

    def __init__(self):
        self._running, self._playwright, self._browsers = ExitStack(), None, {}

    def browser(self, whole=False):
        """The headless shell is far lighter, but a test may need the whole browser."""
        from playwright.sync_api import sync_playwright  # slow to import

        names = WHOLE_BROWSERS if whole else (SHELL, *WHOLE_BROWSERS)
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            pytest.skip("there is no Chromium on PATH")
        if self._playwright is None:
            self._playwright = self._running.enter_context(sync_playwright())
        if path not in self._browsers:
            self._browsers[path] = self._playwright.chromium.launch(
                executable_path=path, args=FLAGS
            )
        return self._browsers[path]

    def stop(self):
        self._running.close()
        self._playwright, self._browsers = None, {}
