"""A grid in, published cells out, whatever format the grid came from."""
