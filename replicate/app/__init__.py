"""Plan a command's jobs, and carry them out."""
