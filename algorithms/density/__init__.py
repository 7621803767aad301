"""Density peaks' descendants, and other methods on the k nearest neighbours.

d is the distance, N(i) holds the k nearest rows without i, and N⁺(i) the k nearest with i first.
Ties go to the lower row. Equal rows all get the label of the first of them.
"""

from algorithms.density.dpc_ce import DPCCE
from algorithms.density.dpc_knn import DPCKNN
from algorithms.density.dpcsa import DPCSA
from algorithms.density.fknn_dpc import FKNNDPC
from algorithms.density.ldp_mst import LDPMST
from algorithms.density.quickshift_pp import QuickshiftPP
from algorithms.density.rnn_dbscan import RNNDBSCAN
from algorithms.density.snn_dpc import SNNDPC

__all__ = ["DPCCE", "DPCKNN", "DPCSA", "FKNNDPC", "LDPMST", "RNNDBSCAN", "SNNDPC", "QuickshiftPP"]
