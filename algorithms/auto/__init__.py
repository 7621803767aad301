"""Clustering with nothing to tune."""

from algorithms.auto.estimator import AutoCluster
from algorithms.auto.evidence import Candidates, Scores, Splits

__all__ = ["AutoCluster", "Candidates", "Scores", "Splits"]
