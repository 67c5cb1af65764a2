import json
import signal
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.editor.drawings import drawing
from tests.support.processes import gone, wait_until

BLANK = drawing(*["...."] * 4)
LONG = {"drawing": drawing(*["." * 50] * 50), "level": 5, "seed": 1, "job": "long"}


def test_it_listens_on_the_loopback_address_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    listening = {tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN}
    assert listening == {("127.0.0.1", server.port)}


def test_a_busy_port_gives_way(server, editor):
    second = editor("--port", server.port)
    assert second.port != server.port and second.token != server.token
    assert "is busy" in second.process.stderr.readline()


@pytest.mark.parametrize("token", [None, "", "wrong", "é"])
def test_it_needs_its_token(server, token):
    headers = {} if token is None else {"X-Token": token}
    assert server.send("POST", "/api/open", "{}", headers)[0] == 403
    assert server.send("GET", "/?token=wrong" if token else "/")[0] == 403
    assert server.send("GET", f"/?token={server.token}")[0] == 200


def test_an_old_address_says_how_to_get_back(server):
    status, page = server.send("GET", "/?token=old")
    assert status == 403 and page.startswith(b"<!doctype html>") and b"norigen edit" in page
    assert server.token.encode() not in page


def test_a_draft_is_written_only_among_the_drafts(server, app_data):
    assert server.call("draft", id="../1", timeline={"now": BLANK})[0] == 400
    server.ask("draft", id="1", timeline={"now": BLANK, "past": [LONG["drawing"]] * 200})
    (path,) = app_data.rglob("*.json")
    assert path.match("norigen/drafts/*/1.json")


def test_it_needs_its_own_host(server):
    for host in (f"other.invalid:{server.port}", "127.0.0.1", ""):
        headers = {"X-Token": server.token, "Host": host}
        assert server.send("POST", "/api/open", "{}", headers)[0] == 403
        assert server.send("GET", f"/?token={server.token}", None, headers)[0] == 403


def test_sizes_are_limited(server):
    status, answer = server.call("load", text="A" * 500_001)
    assert status == 413 and "500,000 bytes" in answer["error"]
    for name, body in [
        ("analyse", {"drawing": drawing("." * 51)}),
        ("load", {"text": "\n".join(["A" * 26 + "B" * 25] * 4)}),
    ]:
        status, answer = server.call(name, **body)
        assert status == 400 and "50" in answer["error"]


def test_it_touches_no_other_file(editor, tmp_path):
    (other := tmp_path / "other.txt").write_text("AABB\nAABB\n")
    server = editor("mine.txt", cwd=tmp_path)
    for text in (str(other), other.name):
        assert server.call("load", text=text)[0] == 400
    assert server.send("GET", "/other.txt", None, {"X-Token": server.token})[0] == 404
    server.ask("save", drawing=BLANK, file=str(other), path=str(other))
    assert other.read_text() == "AABB\nAABB\n"
    assert {path.name for path in tmp_path.iterdir()} == {"mine.txt", "other.txt"}


@pytest.mark.parametrize("name", ["analyse", "reason", "suggest", "complete", "export", "save"])
def test_a_bad_body_gets_a_sentence(server, name):
    faults = [{"width": "4"}, {"width": 0}, {"height": 5}, {"regions": [[]] * 16}]
    bodies = [json.dumps({"drawing": BLANK | fault, "as": "url"}) for fault in faults]
    for body in ["", "[]", "{", b"\xff", "[" * 100_000, '{"job": {}}', *bodies]:
        status, answer = server.send("POST", f"/api/{name}", body, {"X-Token": server.token})
        assert status == 400 and json.loads(answer)["error"].startswith("the request's")


def test_a_file_that_is_no_grid_is_refused(cli, tmp_path):
    (path := tmp_path / "letter.txt").write_text("Dear reader, this is no puzzle at all.\n")
    for name, cause in [(path, "no grid"), (tmp_path, "plain file"), ("new.pdf", "print")]:
        assert cause in cli("edit", name, "--no-browser", "--port", 0, code=2).stderr


def at_long_work(server, threads):
    """The pending call, once its worker is well into it, and that worker."""
    server.ask("reason", drawing=BLANK)
    (worker,) = psutil.Process(server.process.pid).children()
    before = worker.cpu_times().user
    pending = threads.submit(server.call, "complete", **LONG)
    wait_until(lambda: worker.cpu_times().user > before + 0.2)
    return pending, worker


def test_long_work_delays_nothing_and_can_be_stopped(editor):
    server = editor()
    with ThreadPoolExecutor() as threads:
        pending, worker = at_long_work(server, threads)
        server.ask("stop", job="another")
        assert server.ask("analyse", drawing=BLANK)["verdict"] == "open" and not pending.done()
        server.ask("stop", job="long")
        assert pending.result()[0] == 409
    wait_until(lambda: gone(worker))
    assert server.ask("reason", drawing=BLANK)["steps"] == []


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_nothing_outlives_the_server(editor, name):
    server = editor()
    with ThreadPoolExecutor() as threads:
        _, worker = at_long_work(server, threads)
        server.process.send_signal(getattr(signal, name))
        server.process.wait(30)
    wait_until(lambda: gone(worker), 10)
