"""Every setting and its default."""

from typing import NamedTuple

DIFFICULTIES = ("easy", "normal", "hard")
STRENGTHS = ("weak", "full")
OFFLINE_PROVIDERS = ("builtin", "fake")
PROVIDERS = (
    *OFFLINE_PROVIDERS,
    *("anthropic", "openai", "ollama", "claude-code", "codex", "gemini", "command", "auto"),
)
DEFAULT_EXCLUDE = (
    *("*.lock", "*.lockb", "*.min.js", "*.min.css", "*.map", "*.snap", "*.svg", "*.pb.go"),
    *("*_pb2.py", "*.generated.*", "package-lock.json", "pnpm-lock.yaml", "go.sum"),
)


class PathRule(NamedTuple):
    match: tuple[str, ...]
    passing_score: int | None = None
    difficulty: str | None = None
    skip: bool = False
    min_strength: str | None = None


class Config(NamedTuple):
    passing_score: int = 70
    difficulty: str = "normal"
    questions: int | None = None
    provider: str = "builtin"
    model: str = ""
    effort: str = "medium"
    base_url: str = ""
    api_key_env: str = ""
    command: str = ""
    timeout: float = 120
    fallback: bool = True
    prepare: bool = False
    input_price: float | None = None  # dollars per million tokens
    output_price: float | None = None
    max_diff_bytes: int = 200_000
    exclude: tuple[str, ...] = DEFAULT_EXCLUDE
    skip_paths: tuple[str, ...] = ()
    min_changed_lines: int = 0
    include_commit_messages: bool = True
    remember_passes_hours: float | None = None
    cache_hours: float = 24
    retry_questions: str = "same"
    min_strength: str = "weak"
    mode: str = "block"
    skip_branches: tuple[str, ...] = ()
    hook_mode: str = "quiz"
    browser: bool = True
    require_tty: bool = False
    fail_open: bool = False
    allow_relayed: bool = True
    receipts: bool = False
    paths: tuple[PathRule, ...] = ()
