"""Audit a printed table: read → search → check the arithmetic → report."""

from replicate.app.audit.flow import carry_out

__all__ = ["carry_out"]
