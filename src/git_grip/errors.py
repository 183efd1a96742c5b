"""Failures that grip expects. Each message names the cause and the mend, and exits with 2."""


class GripError(Exception):
    """Shown to the user as one message, without a traceback."""


class ConfigError(GripError):
    """A setting is unreadable or has a value that grip cannot use."""


class GitError(GripError):
    """Git is missing or refused a command."""


class StoreError(GripError):
    """grip's own state cannot be read or written."""


class StaleError(GripError):
    """Another process has gone on with the same quiz, so this one must write nothing more."""


class ProviderError(GripError):
    """A model could not be reached or gave no usable reply. Never the person's fault."""


class NotOpenedError(GripError):
    """No browser came for the page, so nobody has seen a question."""


class AbandonedError(GripError):
    """The browser's page was opened, and left before the last answer."""
