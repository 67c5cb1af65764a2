import json
import shutil
import subprocess
import sys
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

import pytest

from tests.support.processes import start


class Editor(NamedTuple):
    address: str
    process: subprocess.Popen

    @property
    def port(self):
        return urlsplit(self.address).port

    @property
    def token(self):
        return self.address.partition("token=")[2]

    def send(self, method, path, data=None, headers=None):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, data, headers or {})
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def call(self, name, **body):
        """The status and the answer."""
        status, data = self.send("POST", f"/api/{name}", json.dumps(body), {"X-Token": self.token})
        return status, json.loads(data)

    def ask(self, name, **body):
        status, answer = self.call(name, **body)
        assert status == 200, answer
        return answer


@pytest.fixture(scope="module", autouse=True)
def app_data(tmp_path_factory):
    """A folder that stands in for the user's application data."""
    folder = tmp_path_factory.mktemp("app-data")
    name = {"win32": "APPDATA", "darwin": "HOME"}.get(sys.platform, "XDG_CONFIG_HOME")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(name, str(folder))
        yield folder


@pytest.fixture(autouse=True)
def no_drafts(app_data):
    for drafts in list(app_data.rglob("norigen/drafts")):
        shutil.rmtree(drafts)


def _editors():
    processes = []

    def started(*args, **options):
        processes.append(process := start("edit", "--no-browser", "--port", 0, *args, **options))
        address = process.stdout.readline().strip()
        assert address, process.stderr.read()
        return Editor(address, process)

    yield started
    for process in processes:
        process.kill()
    for process in processes:
        assert "Traceback" not in process.communicate()[1]


@pytest.fixture
def editor():
    """`editor(*args)` starts `norigen edit`, and gives its address and process."""
    yield from _editors()


@pytest.fixture(scope="module")
def server(app_data):
    """One editor with no file, for the tests of a module that leave it running."""
    for started in _editors():
        yield started()
