"""Asking, marking and recording one quiz."""
