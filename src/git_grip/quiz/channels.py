"""Who is at the keyboard: a terminal that a coding agent holds is not the person's."""

import os
from collections.abc import Mapping

# Not CLAUDECODE, which is also set in the terminals that people open in their IDE.
_AGENT_VARIABLES = (
    *("CLAUDE_CODE_CHILD_SESSION", "CODEX_THREAD_ID", "GEMINI_CLI"),
    *("CURSOR_AGENT", "COPILOT_AGENT", "OPENCODE", "AI_AGENT"),
)


def under_agent(variables: Mapping[str, str] = os.environ) -> bool:
    return any(variables.get(name) for name in _AGENT_VARIABLES)
