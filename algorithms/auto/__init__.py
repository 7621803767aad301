"""Clustering with nothing to tune."""

from algorithms.auto.estimator import AutoCluster
from algorithms.auto.given_k import Candidates
from algorithms.auto.unknown_k import Evidence

__all__ = ["AutoCluster", "Candidates", "Evidence"]
