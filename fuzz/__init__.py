"""Fuzzing of every parser, with atheris. Run `python -m fuzz --help` in a checkout."""
