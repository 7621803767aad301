"""Clustering methods as scikit-learn estimators, with initializers and metrics."""

from algorithms import initializers, metrics
from algorithms.affinity import AffinityBWP as AffinityBWP
from algorithms.auto import AutoCluster
from algorithms.breathing import BreathingKMeans
from algorithms.csip import CSIP
from algorithms.density import (
    DPCCE,
    DPCKNN,
    DPCSA,
    FKNNDPC,
    LDPMST,
    RNNDBSCAN,
    SNNDPC,
    QuickshiftPP,
)
from algorithms.density_peaks import DensityPeaks
from algorithms.fuzzy import FuzzyCMeans
from algorithms.genie import Genie
from algorithms.graph import CAN, CLR, GraphCut, SelfTuningSpectral
from algorithms.hartigan_wong import HartiganWong
from algorithms.heuristic import HeuristicClustering
from algorithms.kernel_kmeans import KernelKMeans
from algorithms.kernels.threads import thread_limit
from algorithms.kmeans import KMeans
from algorithms.maxmin import MaxMinClustering
from algorithms.medoids import PAM
from algorithms.nmf import NMFClustering
from algorithms.refined import RefinedKMeans
from algorithms.reuse import reusing
from algorithms.selectors import (
    GMeans,
    KMeansSelector,
    MixtureBIC,
    RootHDBSCAN,
    SpectralEigengap,
    XMeans,
)
from algorithms.spherical import SphericalKMeans

__all__ = [
    "CAN",
    "CLR",
    "CSIP",
    "DPCCE",
    "DPCKNN",
    "DPCSA",
    "FKNNDPC",
    "LDPMST",
    "PAM",
    "RNNDBSCAN",
    "SNNDPC",
    "AutoCluster",
    "BreathingKMeans",
    "DensityPeaks",
    "FuzzyCMeans",
    "GMeans",
    "Genie",
    "GraphCut",
    "HartiganWong",
    "HeuristicClustering",
    "KMeans",
    "KMeansSelector",
    "KernelKMeans",
    "MaxMinClustering",
    "MixtureBIC",
    "NMFClustering",
    "QuickshiftPP",
    "RefinedKMeans",
    "RootHDBSCAN",
    "SelfTuningSpectral",
    "SpectralEigengap",
    "SphericalKMeans",
    "XMeans",
    "initializers",
    "metrics",
    "reusing",
    "thread_limit",
]
