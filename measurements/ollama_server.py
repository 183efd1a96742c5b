"""Install a real Ollama server, start it on loopback with a small model, and run the harness.

    python measurements/ollama_server.py [flags of evals/run.py]

It needs `micromamba` on PATH and `huggingface_hub`. Downloads are kept in $GRIP_OLLAMA_FOLDER, or
else in .ollama_cache. The model is SmolLM2, of $GRIP_OLLAMA_SIZE: 135M (the default), 360M or 1.7B.
"""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PACKAGE = "ollama=0.24.0=cpu*"
_SIZE = os.getenv("GRIP_OLLAMA_SIZE", "135M")
WEIGHTS = f"HuggingFaceTB/SmolLM2-{_SIZE}-Instruct"
MODEL = f"smollm2:{_SIZE.lower()}"
_MODELFILE = '''FROM {weights}
TEMPLATE """{{{{range .Messages}}}}<|im_start|>{{{{.Role}}}}
{{{{.Content}}}}<|im_end|>
{{{{end}}}}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
'''
_START_SECONDS = 60
_HERE = Path(__file__).resolve().parent


@contextmanager
def real_ollama() -> Iterator[str]:
    """Yield the address of a server of our own that has `MODEL`."""
    folder = Path(os.getenv("GRIP_OLLAMA_FOLDER") or _HERE.parent / ".ollama_cache").resolve()
    folder.mkdir(parents=True, exist_ok=True)
    program = _installed(folder / "env")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    environment = {
        "PATH": os.defpath,
        "HOME": str(folder),
        "OLLAMA_HOST": f"127.0.0.1:{port}",
        "OLLAMA_NO_CLOUD": "1",
    }
    with (
        (folder / "server.log").open("w") as log,
        subprocess.Popen([program, "serve"], env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            _wait_for(port, folder)
            if subprocess.run(
                [program, "show", MODEL], env=environment, capture_output=True
            ).returncode:
                create = ["create", MODEL, "--quantize", "q8_0", "-f", str(_modelfile(folder))]
                subprocess.run([program, *create], env=environment, stderr=log, check=True)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def _installed(prefix: Path) -> Path:
    program = prefix / "bin" / "ollama"
    if not program.exists():
        if not shutil.which("micromamba"):
            sys.exit("micromamba is not on PATH. It is needed to install Ollama.")
        create = ["create", "-y", "-p", str(prefix), "-c", "conda-forge", PACKAGE]
        subprocess.run(["micromamba", *create], check=True)
    return program


def _modelfile(folder: Path) -> Path:
    from huggingface_hub import snapshot_download

    weights = folder / WEIGHTS.partition("/")[2]
    wanted = ["*.json", "model.safetensors", "merges.txt"]
    snapshot_download(WEIGHTS, local_dir=weights, allow_patterns=wanted)
    path = folder / "Modelfile"
    path.write_text(_MODELFILE.format(weights=f"./{weights.name}"))
    return path


def _wait_for(port: int, folder: Path) -> None:
    deadline = time.monotonic() + _START_SECONDS
    while time.monotonic() < deadline:
        try:
            socket.create_connection(("127.0.0.1", port)).close()
        except OSError:
            time.sleep(0.1)
        else:
            return
    sys.exit(f"Ollama did not start. See {folder / 'server.log'}.")


if __name__ == "__main__":
    with real_ollama() as address:
        harness = [
            sys.executable,
            _HERE.parent / "evals" / "run.py",
            "--provider",
            "ollama",
            "--model",
            MODEL,
        ]
        settings = {"OLLAMA_HOST": address, "GRIP_TIMEOUT": "3600"}
        sys.exit(subprocess.run([*harness, *sys.argv[1:]], env=os.environ | settings).returncode)
