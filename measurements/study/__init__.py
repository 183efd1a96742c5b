"""Checks on the instrument behind `grip study`."""
