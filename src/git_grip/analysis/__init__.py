"""Diff in; classified changes and a plan out. Pure: it reads only through `Sources`."""
