"""Whether a quiz is owed, and on what."""
