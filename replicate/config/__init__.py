"""Hydra in, frozen typed specs out."""
