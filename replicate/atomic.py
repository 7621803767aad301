"""Write a file so that it is either whole or untouched."""

import glob
import os
from pathlib import Path


def write_atomically(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except FileNotFoundError:
        if not path.is_file():  # otherwise another process finished first, and cleared up
            raise
    finally:
        partial.unlink(missing_ok=True)
    remove_partials(path)


def remove_partials(path: Path) -> None:
    """Clear up after processes that were killed while they wrote this file."""
    for partial in path.parent.glob(f".{glob.escape(path.name)}.*.partial"):
        if partial.suffixes[-2][1:].isdecimal():
            partial.unlink(missing_ok=True)
