"""Browser tabs that are wiped and used again, because a new one costs more than a page load."""

from collections import defaultdict
from urllib.parse import urljoin
from weakref import WeakKeyDictionary

_idle = WeakKeyDictionary()  # for each browser, its wiped tabs by their settings


class Tab:
    """A page in a profile of its own. It notes script errors, and requests to other places."""

    def __init__(self, browser, clock, options):
        self.context = browser.new_context(**{"timezone_id": "UTC", **options})
        self.context.set_default_timeout(20_000)
        self.home, self.troubles = "", []
        self.context.on("request", self._note_request)
        self.context.on("weberror", lambda error: self.troubles.append(error.error))
        if clock:
            self.context.clock.install(time="2020-01-01T00:00Z")
            self.context.clock.pause_at("2020-01-02T00:00Z")
        self.page = self.context.new_page()
        self._tools = self.context.new_cdp_session(self.page)

    def _note_request(self, request):
        if not request.url.startswith((self.home, "blob:")):
            self.troubles.append(request.url)

    def go(self, url):
        self.home = url.partition("#")[0].rpartition("/")[0]
        self.page.goto(url)

    def wipe(self):
        """Leave the page first, since it may save its state as it goes."""
        for other in self.context.pages[1:]:
            other.close()
        self.page.unroute_all()
        self.context.set_offline(False)
        self._tools.send("Network.clearBrowserCache")
        self.home = urljoin(self.home, "/no-such-page")  # about:blank would need a new process
        self.page.goto(self.home)
        self.page.evaluate("localStorage.clear()")
        self.page.mouse.move(0, 0)


def idle_tabs(browser, clock, options):
    """The list of wiped tabs that have these settings."""
    return _idle.setdefault(browser, defaultdict(list))[repr((clock, options))]
