"""The editor's HTTP server: its page, its access checks and its calls."""

import logging
import secrets
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from norigen.core.errors import InputError, NorigenError, TimeLimitError
from norigen.editor import responses as answers
from norigen.editor.bodies import Answer, Body, Draft, Export, Open, Question, Save, Text
from norigen.editor.document import Document, MustAsk, drawing_in
from norigen.editor.jobs import Jobs, Stopped, Work
from norigen.web.html import (
    PLAYER_SHEETS,
    document,
    embedded_player,
    page_phrases,
    script_element,
    web_text,
)
from norigen.words.voice import ENGLISH

_STATIC = Path(__file__).with_name("static")


def editor_page() -> str:
    # The drawing and the test-play each have a board, so each has a shadow root with these styles.
    sheets: list[str | Path] = ["common/base.css", *PLAYER_SHEETS, _STATIC / "board.css"]
    data = page_phrases(ENGLISH) | {
        "markup": embedded_player(ENGLISH),
        "style": "".join(map(web_text, sheets)),
    }
    body = web_text(_STATIC / "editor.html") + script_element(_STATIC / "editor.js", data)
    return document("Norinori editor", body, "common/controls.css", _STATIC / "editor.css")


HOST = "127.0.0.1"
LARGEST_BODY = 500_000  # bytes
LARGEST_DRAFT = 20_000_000  # bytes, enough for every undo of the largest grid
LAST_PORT = 65535
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",  # the page's address holds the token
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}
_WAY_BACK = """<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width"><title>Norinori editor</title>
<body style="font: 1.1rem/1.5 system-ui; max-width: 34rem; margin: 3rem auto; padding: 1rem">
<h1>This address does not open the editor</h1>
<p>The editor has a new address each time it starts. Open the one that <code>norigen edit</code>
last printed in its terminal, or run that command again. Your draft will be there.</p>"""


def _refusal(error: Exception) -> tuple[Answer | str, int]:
    match error:
        case HTTPException(code=413):
            limit = request.max_content_length
            status, text = 413, f"the request is larger than the limit of {limit:,} bytes"
        case HTTPException():
            status, text = error.code or 500, str(error.description)
        case MustAsk() | Stopped():
            status, text = 409, str(error)
        case TimeLimitError():
            status, text = 422, "this grid takes too long to work out"
        case NorigenError():
            status, text = 400 if isinstance(error, InputError) else 422, str(error)
        case OSError():
            status, text = 500, f"{error.filename or 'the system'}: {error.strerror}"
        case _:
            logging.getLogger(__name__).error("A call failed", exc_info=error)
            status, text = 500, "the editor met a fault of its own; its terminal has the details"
    if request.method == "GET":  # a person is reading this in a tab
        return _WAY_BACK, status
    return {"error": text} | ({"offer": error.offer} if isinstance(error, MustAsk) else {}), status


def _app(document: Document, jobs: Jobs, host: str, token: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_BODY
    app.register_error_handler(Exception, _refusal)

    def apart(work: Work, supersede: bool = False) -> Work:
        return lambda body: jobs.run(body.job, work, body, supersede)

    calls: dict[str, tuple[type[Body], Work]] = {
        "open": (Open, document.open),
        "draft": (Draft, document.keep),
        "save": (Save, document.save),
        "load": (Text, lambda body: {"drawing": drawing_in(body.text).model_dump()}),
        "analyse": (Question, answers.analyse),
        "reason": (Question, apart(answers.reason, supersede=True)),
        "suggest": (Question, apart(answers.suggest)),
        "complete": (Question, apart(answers.complete)),
        "export": (Export, apart(answers.export)),
        "stop": (Body, lambda body: jobs.stop(body.job)),
    }

    @app.before_request
    def guard() -> None:
        # Guard against DNS rebinding: such a request has the other site's name as its host.
        if request.headers.get("Host") not in (host, host.removesuffix(":80")):
            abort(403, f"this editor answers only at {host}")
        given = request.args.get("token") if request.path == "/" else request.headers.get("X-Token")
        if not secrets.compare_digest((given or "").encode(errors="replace"), token.encode()):
            abort(403, "the token is wrong; open the address that `norigen edit` last printed")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    app.add_url_rule("/", "page", editor_page)

    @app.post("/api/<name>")
    def call(name: str) -> Answer:
        kind, answer = calls.get(name) or abort(404, "the editor has no such call")
        if kind is Draft:
            request.max_content_length = LARGEST_DRAFT
        return answer(kind.read(request.get_data())) or {}

    return app


def _listener(port: int) -> socket.socket:
    """If the port is busy, try the next ones in order, where a browser may still hold drafts."""
    for each in range(port, min(port + 10, LAST_PORT + 1)):
        with suppress(OSError):
            return socket.create_server((HOST, each))
    return socket.create_server((HOST, 0))


@contextmanager
def serving(document: Document, port: int) -> Iterator[tuple[BaseWSGIServer, str]]:
    """A server that is ready to `serve_forever`, and its page's address."""
    logging.getLogger("werkzeug").setLevel(logging.CRITICAL)  # its log would show the token
    with _listener(port) as listener, closing(Jobs(answers.__name__)) as jobs:
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        app = _app(document, jobs, f"{HOST}:{port}", token)
        with make_server(HOST, port, app, threaded=True, fd=listener.fileno()) as server:
            yield server, f"http://{HOST}:{port}/?token={token}"
