"""Clustering methods as scikit-learn estimators, with initializers and metrics."""

from algorithms import initializers, metrics
from algorithms.affinity import AffinityBWP as AffinityBWP
from algorithms.auto import AutoCluster
from algorithms.breathing import BreathingKMeans
from algorithms.csip import CSIP
from algorithms.density_peaks import DensityPeaks
from algorithms.fuzzy import FuzzyCMeans
from algorithms.genie import Genie
from algorithms.heuristic import HeuristicClustering
from algorithms.kernels.threads import thread_limit
from algorithms.kmeans import KMeans
from algorithms.maxmin import MaxMinClustering
from algorithms.medoids import PAM
from algorithms.refined import RefinedKMeans
from algorithms.selectors import KMeansSelector, MixtureBIC, RootHDBSCAN, SpectralEigengap
from algorithms.spherical import SphericalKMeans

__all__ = [
    "CSIP",
    "PAM",
    "AutoCluster",
    "BreathingKMeans",
    "DensityPeaks",
    "FuzzyCMeans",
    "Genie",
    "HeuristicClustering",
    "KMeans",
    "KMeansSelector",
    "MaxMinClustering",
    "MixtureBIC",
    "RefinedKMeans",
    "RootHDBSCAN",
    "SpectralEigengap",
    "SphericalKMeans",
    "initializers",
    "metrics",
    "thread_limit",
]
