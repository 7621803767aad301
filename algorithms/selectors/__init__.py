"""The usual ways of choosing the number of clusters, as baselines."""

from algorithms.selectors.eigengap import SpectralEigengap
from algorithms.selectors.kmeans import KMeansSelector
from algorithms.selectors.mixture_bic import MixtureBIC
from algorithms.selectors.root_hdbscan import RootHDBSCAN

__all__ = ["KMeansSelector", "MixtureBIC", "RootHDBSCAN", "SpectralEigengap"]
