"""Replicate clustering papers and benchmark clustering methods."""

from replicate.api import run
from replicate.errors import ReplicateError

__all__ = ["ReplicateError", "run"]
