"""Cells in, the results frame out."""
