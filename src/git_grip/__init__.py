"""A git hook that quizzes you on your own diff."""

__version__ = "2.0.0"
