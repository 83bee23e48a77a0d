"""Findings, explanations and luck reports, from the files alone."""
