"""Pure functions from the results frame to summaries, statistics and verdicts."""
