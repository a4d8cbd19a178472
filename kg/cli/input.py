"""Reading a file that a command names."""

import sys
from pathlib import Path

from kg.text import decode


def read_text(path: Path, encoding: str = "utf-8-sig") -> str:
    """Read a file, or standard input for -."""
    return decode(sys.stdin.buffer.read() if str(path) == "-" else path.read_bytes(), path, encoding)
