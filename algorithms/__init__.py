"""Clustering methods as scikit-learn estimators, with initializers and metrics."""

from algorithms import initializers, metrics
from algorithms.csip import CSIP
from algorithms.density_peaks import DensityPeaks
from algorithms.heuristic import HeuristicClustering
from algorithms.kernels.threads import thread_limit
from algorithms.kmeans import KMeans
from algorithms.maxmin import MaxMinClustering
from algorithms.refined import RefinedKMeans

__all__ = [
    "CSIP",
    "DensityPeaks",
    "HeuristicClustering",
    "KMeans",
    "MaxMinClustering",
    "RefinedKMeans",
    "initializers",
    "metrics",
    "thread_limit",
]
