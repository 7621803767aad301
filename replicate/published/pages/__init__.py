"""Words with positions in, grids out: for PDF and plain text."""
