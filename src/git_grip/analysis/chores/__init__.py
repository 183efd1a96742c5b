"""Routine work that gets no quiz. A chore's reason names its kind, and after a comma its detail."""
