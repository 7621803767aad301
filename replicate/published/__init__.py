"""A printed table in, published cells out."""
