"""A slow network between two ports of 127.0.0.1."""

import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress


def _relay(source, sink, seconds):
    with suppress(OSError):
        while data := source.recv(1 << 20):
            time.sleep(seconds)
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


@contextmanager
def delaying_proxy(address, seconds):
    """Yields an address that reaches the port of `address`, `seconds` late each way."""
    target = ("127.0.0.1", int(address.rpartition(":")[2]))

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(target) as far:
                back = (far, self.request, seconds)
                threading.Thread(target=_relay, args=back, daemon=True).start()
                _relay(self.request, far, seconds)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"tcp://127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()
