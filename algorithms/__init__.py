"""Clustering methods as scikit-learn estimators, with initializers and metrics."""

from algorithms import initializers, metrics
from algorithms.auto import AutoCluster
from algorithms.csip import CSIP
from algorithms.density_peaks import DensityPeaks
from algorithms.heuristic import HeuristicClustering
from algorithms.kernels.threads import thread_limit
from algorithms.kmeans import KMeans
from algorithms.maxmin import MaxMinClustering
from algorithms.refined import RefinedKMeans
from algorithms.selectors import KMeansSelector, MixtureBIC, RootHDBSCAN, SpectralEigengap

__all__ = [
    "CSIP",
    "AutoCluster",
    "DensityPeaks",
    "HeuristicClustering",
    "KMeans",
    "KMeansSelector",
    "MaxMinClustering",
    "MixtureBIC",
    "RefinedKMeans",
    "RootHDBSCAN",
    "SpectralEigengap",
    "initializers",
    "metrics",
    "thread_limit",
]
