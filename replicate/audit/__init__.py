"""Reason about a paper's printed values, given our runs. Nothing here fits a model."""
