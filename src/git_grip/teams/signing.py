"""SSH signatures on receipts, made with the key that git signs with."""

import os
import subprocess
import tempfile
from pathlib import Path

from git_grip.errors import GripError
from git_grip.git.repository import Repository
from git_grip.teams.receipt import SignedReceipt

_NAMESPACE = ("-n", "grip")
_ARMOUR = "-----BEGIN SSH SIGNATURE-----\n{}\n-----END SSH SIGNATURE-----\n"
_LITERAL_KEYS = ("key::", "ssh-")  # how git tells a public key from a path
_SECONDS = 60


def sign(repo: Repository, body: bytes) -> str:
    """The signature in base64; empty if git has no SSH signing key here."""
    key = repo.ask("config", "--type=path", "user.signingkey")
    if not key or repo.ask("config", "gpg.format") != "ssh":
        return ""
    program = repo.ask("config", "--type=path", "gpg.ssh.program") or "ssh-keygen"
    with tempfile.TemporaryDirectory() as folder:
        data, key_file = Path(folder, "receipt"), Path(repo.folder, key)
        data.write_bytes(body)
        if key.startswith(_LITERAL_KEYS):  # the agent holds its private half
            key_file = Path(folder, "key.pub")
            key_file.write_bytes(os.fsencode(key.removeprefix("key::")))
        done = _run(program, "-Y", "sign", *_NAMESPACE, "-f", key_file, data)
        if done.returncode:
            raise GripError(f"{program} cannot sign: {os.fsdecode(done.stderr).strip()}")
        return "".join(data.with_suffix(".sig").read_text().strip().splitlines()[1:-1])


def fault(stored: SignedReceipt, allowed_signers: str) -> str:
    """Why the receipt is not the word of the allowed signer that it names; empty if it is."""
    if not stored.signature:
        return "it is not signed"
    with tempfile.TemporaryDirectory() as folder:
        signature, signers = Path(folder, "signature"), Path(folder, "allowed_signers")
        signature.write_bytes(_ARMOUR.format(stored.signature).encode())
        signers.write_bytes(allowed_signers.encode())

        def holds(*check: str | Path) -> bool:
            command = ("ssh-keygen", "-Y", *check, *_NAMESPACE, "-s", signature)
            return not _run(*command, stdin=stored.body).returncode

        if holds("verify", "-f", signers, "-I", stored.receipt.by):
            return ""
        if holds("check-novalidate"):
            return "its key is not an allowed signer for that address"
        return "it was altered after it was signed"


def _run(*command: str | Path, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(command, input=stdin, capture_output=True, timeout=_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise GripError(f"{command[0]} gave no answer in {_SECONDS} seconds.") from error
    except OSError as error:
        raise GripError(f"Cannot run {command[0]}: {error.strerror}. Install OpenSSH.") from error
