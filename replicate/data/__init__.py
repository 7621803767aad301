"""Get the data that a plan names: from the catalogue's sources, a file, or Python."""
