"""Real repositories and real processes, cut off from this machine's settings and programs."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pexpect

from git_grip.git.process import APART
from tests.support.systems import WINDOWS, needs_linux, needs_posix

SCRIPTS = Path(sysconfig.get_path("scripts"))
GRIP = str(SCRIPTS / "grip")
ME = ("Dev", "dev@example.com")
TEAMMATE = ("Sam", "sam@example.com")
GOOD = "long enough for the fake engine"
TIMEOUT = 120
# The only programs on PATH, so that no test can reach an installed coding agent.
_TOOLS = ("git", "sh", "bash", "cat", "env", "dirname", "basename", "sleep", "timeout", "uname")
_MORE_TOOLS = ("sed", "grep", "tr", "mkdir", "touch", "true", "ssh-keygen", "git-lfs")


class Sandbox:
    def __init__(self, root):
        self.root = root
        self.home = root / "home"
        self.bin = root / "bin"
        self.home.mkdir()
        self.bin.mkdir()
        self.env = {
            "HOME": str(self.home),
            "PATH": str(self.bin),
            "TERM": "xterm",
            "LANG": "C.UTF-8",
            "GIT_CONFIG_NOSYSTEM": "1",
            "GRIP_DEBUG": "1",
            "OLLAMA_HOST": "127.0.0.1:9",
        }
        if WINDOWS:  # git and its shell's tools work only from their own folders
            folders = (Path(shutil.which(tool)).parent for tool in ("git", "sh"))
            self.env["PATH"] = os.pathsep.join(map(str, (self.bin, *folders)))
            self.env |= {name: os.environ[name] for name in ("SYSTEMROOT", "PATHEXT", "TEMP")}
            self.env["USERPROFILE"] = str(self.home)
        else:
            self.offer(*_TOOLS, *_MORE_TOOLS)
        (self.home / ".gitconfig").write_text(
            f"[user]\nname = {ME[0]}\nemail = {ME[1]}\n[init]\ndefaultBranch = main\n"
        )

    def offer(self, *programs):
        """Put more programs on PATH, by name or by path."""
        for program in programs:
            if WINDOWS and Path(program).parent == SCRIPTS:
                shutil.copy(Path(program).with_suffix(".exe"), self.bin)
            elif found := shutil.which(program):
                needs_posix(f"a link that runs {program}")
                (self.bin / Path(program).name).symlink_to(found)

    def init(self, name, *options):
        Repo(self, self.root).git("init", "-q", *options, name)
        return Repo(self, self.root / name)

    def clone(self, source, name, *options, user=ME):
        Repo(self, self.root).git("clone", "-q", *options, str(source), name)
        repo = Repo(self, self.root / name)
        repo.git("config", "user.name", user[0])
        repo.git("config", "user.email", user[1])
        return repo


class Repo:
    def __init__(self, sandbox, path):
        self.sandbox = sandbox
        self.path = path

    def run(self, *command, input=b"", env=None, code=None):
        """With no terminal. `code` is the exit code that it must have."""
        # Windows would search the PATH of this process.
        program = shutil.which(command[0], path=self.sandbox.env["PATH"]) if WINDOWS else None
        done = subprocess.run(
            [program or command[0], *command[1:]],
            cwd=self.path,
            env=self.sandbox.env | (env or {}),
            input=input.encode() if isinstance(input, str) else input,
            capture_output=True,
            timeout=TIMEOUT,
            **APART,
        )
        done.stdout, done.stderr = os.fsdecode(done.stdout), os.fsdecode(done.stderr)
        assert "Traceback" not in done.stderr, done.stderr
        assert code is None or done.returncode == code, (done.returncode, done.stdout, done.stderr)
        return done

    def git(self, *args, code=0, **options):
        return self.run("git", *args, code=code, **options).stdout.strip()

    def grip(self, *args, code=0, **options):
        return self.run(GRIP, *args, code=code, **options)

    def json(self, *args, **options):
        return json.loads(self.grip(*args, **options).stdout)

    def write(self, files):
        """None deletes a file."""
        for name, content in files.items():
            if re.search("[\udc80-\udcff]", name):
                needs_linux("a file name that is not UTF-8")
            if re.search(r'[\n\t:*?"<>|\\]', name):
                needs_posix("any character in a file name")
            path = self.path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            else:
                path.write_bytes(content.encode() if isinstance(content, str) else content)

    def stage(self, files):
        self.write(files)
        self.git("add", "--", *(f":(literal){name}" for name in files))

    def commit(self, files, message="Change", *options):
        self.stage(files)
        self.git("commit", "-q", "--no-verify", "-m", message, *options)
        return self.git("rev-parse", "HEAD")

    def publish(self, *refs):
        self.git("push", "-q", "--no-verify", "-u", "origin", *(refs or ["HEAD"]))

    def push(self, *args, code=0, **options):
        return self.run("git", "push", *args, code=code, **options)

    def pass_quiz(self, *scope):
        """With the fake engine, through `ask` and `grade`."""
        asked = self.json("ask", *(scope or ["--unpushed"]))
        assert asked["status"] == "questions", asked
        self.grip("grade", "--answers", "-", input=json.dumps([GOOD] * 5))
        return asked

    def spawn(self, *command, env=None, columns=80):
        """On a pseudo-terminal."""
        needs_posix("a pseudo-terminal")
        program = shutil.which(command[0], path=self.sandbox.env["PATH"])
        return Terminal(
            program,
            list(command[1:]),
            cwd=self.path,
            env=self.sandbox.env | (env or {}),
            dimensions=(40, columns),
        )

    @property
    def state(self):
        return self.path / self.git("rev-parse", "--git-common-dir") / "grip"

    def history(self):
        path = self.state / "history.jsonl"
        return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


class Terminal(object if WINDOWS else pexpect.spawn):
    _EDITOR_READY = "\x1b[?2004h"  # bracketed paste goes on once for each answer

    def __init__(self, *args, **options):
        super().__init__(
            *args, **options, encoding="utf-8", codec_errors="replace", timeout=TIMEOUT
        )
        self.delaybeforesend = None
        self.delayafterclose = self.delayafterterminate = 0
        self.shown = ""

    def wait_for_prompt(self):
        self.expect_exact(self._EDITOR_READY)
        self.shown += self.before

    def answer(self, *answers):
        for text in answers:
            self.wait_for_prompt()
            self.send(text + "\r")
        return self

    def finish(self):
        """The exit code, once the program ends. All that it showed is then in `shown`."""
        self.expect(pexpect.EOF)
        self.shown += self.before
        self.wait()
        assert "Traceback" not in self.shown, self.shown
        return self.exitstatus
