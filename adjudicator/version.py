"""The program's version, and the version of the log format that it reads and writes."""

from typing import Final

__version__ = "0.1.0"
FORMAT: Final = 1
