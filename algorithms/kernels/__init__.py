"""Compiled inner loops. They take validated float64 arrays and release the GIL."""
