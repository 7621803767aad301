"""The figures of particular papers. Each returns no figures if its table lacks what it shows."""
