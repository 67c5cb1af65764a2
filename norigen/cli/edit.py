"""The command that opens the editor."""

import threading
import webbrowser
from pathlib import Path

import click

from norigen.cli.help import Command
from norigen.cli.messages import say
from norigen.cli.outputs import check_text_name
from norigen.cli.paths import one_expanded
from norigen.formats.links import LINK
from norigen.settings.request import Request

PORT = 8642


@click.command(cls=Command)
@click.argument("name", metavar="[FILE]", required=False)
@click.option("-n", "--number", type=click.IntRange(1), help="Which puzzle of the file to open.")
@click.option("-s", "--size", default="8", help="Of a new grid: 8, or 10x6. Default: 8.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    help=f"The port to listen on. 0 takes any. Default: {PORT}.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def edit(name: str | None, number: int | None, size: str, port: int, no_browser: bool) -> None:
    """Set a puzzle in the browser, and see at once what each region forces.

    FILE is a sketch, a puzzle file, a link, or a file to make.

    \b
    Example:
      norigen edit mine.txt --size 10
    """
    from norigen.editor.document import Document  # `norigen --help` loads every command
    from norigen.editor.server import serving

    if name and not LINK.match(name) and not Path(name := one_expanded(name)).exists():
        check_text_name(Path(name), tabular=True)
    blank = Request.parse({"size": size})
    drafts = Path(click.get_app_dir("norigen"), "drafts")
    document = Document(name, blank.width, blank.height, drafts, number)
    with serving(document, port) as (server, address):
        print(address, flush=True)
        if port not in (0, server.port):
            say(f"Port {port} is busy, so this is {server.port}")
        say("Press Ctrl-C to stop the editor")
        if not no_browser:  # some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()
