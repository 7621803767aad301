"""Methods that cut or learn a graph of the rows. Their eigenvectors' last bits come from BLAS."""

from algorithms.graph.cuts import GraphCut, SelfTuningSpectral
from algorithms.graph.rank import CAN, CLR

__all__ = ["CAN", "CLR", "GraphCut", "SelfTuningSpectral"]
