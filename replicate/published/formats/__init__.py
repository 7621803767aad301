"""Each kind of file in, grids of plain text out."""
