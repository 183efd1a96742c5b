"""Measuring what grip lets through without a question."""
