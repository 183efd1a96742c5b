"""A stand-in for the person's desktop, and a client that makes the page's requests."""

import http.client
import json
import subprocess
import time
from contextlib import suppress
from urllib.parse import urlsplit

from tests.support.sandbox import GOOD, TIMEOUT
from tests.support.systems import needs_posix


def eventually(find):
    deadline = time.monotonic() + TIMEOUT
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


class Desk:
    """$BROWSER only notes the address that it is given."""

    def __init__(self, sandbox):
        needs_posix("a shell script as the browser")
        self.sandbox = sandbox
        self.noted = sandbox.root / "address"
        self.processes = []
        self.program = sandbox.bin / "my browser"
        self.program.write_text(f'#!/bin/sh\necho "$1" > "{self.noted}"\n')
        self.program.chmod(0o755)
        sandbox.env["BROWSER"] = str(self.program)

    def start(self, repo, *command, env=None):
        """With no terminal, as an IDE does."""
        process = Running(
            command,
            cwd=repo.path,
            env=self.sandbox.env | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )
        self.processes.append(process)
        return process

    def address(self):
        address = eventually(lambda: self.noted.exists() and self.noted.read_text().strip())
        self.noted.unlink()
        return address

    def visit(self):
        return Visitor(self.address()).enter()


class Running(subprocess.Popen):
    def finish(self):
        """The exit code, once the program has ended and its pipes have closed."""
        self.said = self.communicate(timeout=TIMEOUT)[0]
        assert "Traceback" not in self.said, self.said
        return self.returncode


class Visitor:
    def __init__(self, address):
        parts = urlsplit(address)
        self.host, self.entrance = parts.netloc, f"{parts.path}?{parts.query}"
        self.origin = {"Origin": f"http://{self.host}"}

    def request(self, path, body=None, headers=None):
        connection = http.client.HTTPConnection(self.host, timeout=TIMEOUT)
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        with connection.getresponse() as response:
            response.text = response.read().decode()
        connection.close()
        return response

    def enter(self):
        self.home = self.request(self.entrance).headers["Location"]
        return self

    def move(self, do, **fields):
        body = json.dumps({"do": do, **fields})
        view = json.loads(self.request(f"{self.home}move", body, self.origin).text)
        if view.get("over"):
            with suppress(OSError, http.client.HTTPException):
                self.request(f"{self.home}move", json.dumps({"do": "seen"}), self.origin)
        return self.move("look") if view.get("working") else view

    def answer_all(self, text=GOOD):
        view = self.move("look")
        while "turn" in view:
            view = self.move("answer", turn=view["turn"]["id"], text=text)
        return view
