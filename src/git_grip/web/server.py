"""The loopback server. It answers one browser: the first to bring the one-time token."""

import json
import os
import re
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from socketserver import ThreadingTCPServer

import msgspec

from git_grip.errors import GripError
from git_grip.web.code import View
from git_grip.web.page import Move

_HOST = "127.0.0.1"
_MAX_BODY_BYTES = 1_000_000
_POLL_SECONDS = 0.05
_PULSE_SECONDS = 0.5
_STATIC = {file.name: file for file in (files(__package__) / "static").iterdir()}
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = "This address is not valid, or was already used once. Run `grip quiz --web` again."


class Server(ThreadingTCPServer):
    """The token, which the list of processes shows, is swapped for a secret path on first use.

    A cookie would not do: browsers send it to every port of the host.
    """

    daemon_threads = True
    allow_reuse_address = os.name == "posix"  # on Windows it would share a port that is in use
    request_queue_size = 32

    def __init__(self, respond: Callable[[Move], View], port: int) -> None:
        super().__init__((_HOST, port), _Handler)
        port = self.server_address[1]
        self.respond = respond
        self.hosts = (f"{_HOST}:{port}", f"localhost:{port}")
        self.entrance = f"/?token={secrets.token_urlsafe(32)}"
        self.address = f"http://{self.hosts[0]}{self.entrance}"
        self.home = secrets.token_urlsafe(32)
        self._admitting = threading.Lock()
        self.opened = self.closed = False
        self.seen_at = self.moved_at = time.monotonic()

    def admit(self, path: str) -> bool:
        with self._admitting:
            if self.opened or not _same(path, self.entrance):
                return False
            self.opened = True
            self.seen_at = self.moved_at = time.monotonic()
            return True


@contextmanager
def serving(respond: Callable[[Move], View], port: int) -> Iterator[Server]:
    try:
        server = Server(respond, port)
    except OSError as error:
        mend = "Choose another --port." if port else "Use `grip quiz` in a terminal."
        raise GripError(f"Cannot listen on {_HOST}:{port}: {error.strerror}. {mend}") from error
    threading.Thread(target=server.serve_forever, args=[_POLL_SECONDS], daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.closed = True
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 10

    def handle(self) -> None:
        with suppress(OSError):  # the tab was closed
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Paths are secret, and stderr may be an agent's."""

    def do_GET(self) -> None:
        route = self._route()
        if route == "pulse":
            self._pulse()
        elif route is not None and (file := _STATIC.get(route or "index.html")):
            self._start(HTTPStatus.OK, _TYPES[file.name.rpartition(".")[2]])
            self.wfile.write(file.read_bytes())
        elif self._is_own() and not self._is_prefetch() and self.server.admit(self.path):
            self._start(HTTPStatus.SEE_OTHER, "text/plain", Location=f"/{self.server.home}/")
        else:
            self._refuse(HTTPStatus.FORBIDDEN, _REFUSAL)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if self._route() != "move" or "Origin" not in self.headers:
            self._refuse(HTTPStatus.FORBIDDEN, _REFUSAL)
        elif not re.fullmatch(r"[0-9]{1,9}", length) or int(length) > _MAX_BODY_BYTES:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "That is too long. Shorten it.")
        else:
            self._move(self.rfile.read(int(length)))

    def _move(self, body: bytes) -> None:
        try:
            move = msgspec.json.decode(body, type=Move)
        except (UnicodeDecodeError, msgspec.DecodeError) as error:
            self._refuse(HTTPStatus.BAD_REQUEST, f"The request is unreadable: {error}.")
            return
        if self.server.closed:
            return  # the page takes a dropped connection to mean that grip has gone
        self.server.seen_at = self.server.moved_at = time.monotonic()
        reply = json.dumps(self.server.respond(move))
        self._start(HTTPStatus.OK, "application/json")
        self.wfile.write(reply.encode())

    def _route(self) -> str | None:
        """What follows the secret in the path, for a request from our own page."""
        home, slash, route = self.path.removeprefix("/").partition("/")
        return route if slash and self._is_own() and _same(home, self.server.home) else None

    def _is_own(self) -> bool:
        host = self.headers.get("Host")
        origin = f"http://{host}"
        return host in self.server.hosts and self.headers.get("Origin", origin) == origin

    def _is_prefetch(self) -> bool:
        return "prefetch" in self.headers.get("Sec-Purpose", "")

    def _pulse(self) -> None:
        """An open stream shows that the tab is there. A timer would not: hidden tabs slow them."""
        self._start(HTTPStatus.OK, "text/event-stream")
        while not self.server.closed:
            self.wfile.write(b":\n\n")
            self.server.seen_at = time.monotonic()
            time.sleep(_PULSE_SECONDS)

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._start(status, "text/plain")
        self.wfile.write(reason.encode())

    def _start(self, status: HTTPStatus, content_type: str, **headers: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        for name, value in (_HEADERS | headers).items():
            self.send_header(name, value)
        self.end_headers()


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
