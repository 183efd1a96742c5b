"""A loopback server that plays any provider: directly, or through a stand-in program."""

import json
import shlex
import sys
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

from tests.providers.vendors import WRAPPERS, Raw
from tests.support.systems import needs_posix

KEY = "key-of-the-test"
SERVERS = ("anthropic", "openai", "ollama")
PROGRAMS = {"claude-code": "claude", "codex": "codex", "gemini": "gemini", "command": "my-model"}
EVERY_PROVIDER = (*SERVERS, *PROGRAMS)
HANG = object()  # an outcome: never reply


@dataclass
class Request:
    path: str
    headers: dict[str, str]
    content: bytes

    @property
    def body(self):
        return json.loads(self.content)

    @property
    def prompt(self):
        """All the text that the model would read."""
        body = self.body
        if "stdin" in body:
            return "\n".join([*body["arguments"], body["stdin"]])
        system = [block["text"] for block in body.get("system", [])]
        return "\n".join([*system, *(message["content"] for message in body["messages"])])


class Double:
    """Gives the outcomes in `script` first, and then whatever `model` makes of each prompt."""

    def __init__(self, provider, model=None):
        self.provider = provider
        self.model = model
        self.script = []
        self.requests = []
        self.closed = Event()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.double = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()

    def install(self, programs):
        """Return the environment that leads grip here, given a folder that is on its PATH."""
        if name := PROGRAMS.get(self.provider):
            needs_posix("a shell script as the program")
            stand_in = Path(__file__).with_name("stand_in.py")
            words = shlex.join([sys.executable, "-IS", str(stand_in), str(self.port)])
            (programs / name).write_text(f'#!/bin/sh\nexec {words} "$@"\n')
            (programs / name).chmod(0o755)
            return {}
        return {
            "anthropic": {"ANTHROPIC_BASE_URL": self.url, "ANTHROPIC_API_KEY": KEY},
            "openai": {"OPENAI_BASE_URL": f"{self.url}/v1", "OPENAI_API_KEY": KEY},
            "ollama": {"OLLAMA_HOST": self.url, "OLLAMA_API_KEY": KEY},
        }[self.provider]

    def respond(self, request):
        self.requests.append(request)
        outcome = self.script.pop(0) if self.script else self.model(request.prompt)
        if outcome is HANG:
            self.closed.wait()
            return Raw("")
        return outcome if isinstance(outcome, Raw) else WRAPPERS[self.provider](outcome)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.double.respond(Request(self.path, headers, content))
        body = response.body.encode()
        with suppress(ConnectionError):
            self.send_response(200 if self.path == "/run" else response.status)
            exit_status = 0 if response.status == 200 else response.status
            own = {"Exit": exit_status, "Content-Type": "application/json"}
            for name, value in {**own, "Content-Length": len(body), **response.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

    do_GET = do_POST

    def log_message(self, *_):
        pass
