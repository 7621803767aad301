"""Merge the pieces across the weakest border, again and again, until one is left."""

from copy import deepcopy

import numpy as np

from algorithms._distinct import renumbered
from algorithms._types import Ints
from algorithms.auto.graph import Graph
from algorithms.auto.pieces import pieces_of
from algorithms.kernels.borders import Measures, Merges, Pieces, merge_all, plumpness

# Fitted by `python -m benchmarks.calibrate`.
WEIGHTS = Measures(
    constant=-0.84,
    size=0.67,
    separation=-3.29,
    close_links=-0.33,
    wide_links=0.46,
    mutual_links=-0.45,
    gap_to_side=-3.91,
    gap_to_peak=5.59,
    core_gap_to_side=5.26,
    core_gap_to_border=-2.32,
    wide_gap_to_border=3.4,
    thinning=2.52,
    plump_gap=-2.37,
    plump_valley=9.78,
)


class Hierarchy:
    def __init__(self, piece_of: Ints, pieces: Pieces, weights: Measures = WEIGHTS) -> None:
        self.piece_of, self.n_pieces = piece_of, len(pieces.totals)
        totals, steps = pieces.totals.sum(axis=0), self.n_pieces - 1
        self.plumpness = plumpness(totals)
        self.merges = merges = Merges(
            np.empty((steps, 2), np.int64), np.empty((steps, len(weights))), *np.empty((2, steps))
        )
        merge_all(deepcopy(pieces), np.array(weights), merges)
        # For 2, 3, … clusters: the score that the weakest border had to reach, ...
        self.heights = np.maximum.accumulate(merges.scores)[::-1]
        # ... and ln(shortest gap between them / longest within them, or the usual core distance).
        within = np.maximum.accumulate(np.append(totals[2] / totals[0], merges.gaps))[:-1]
        self.isolation = np.minimum.accumulate(merges.gaps[::-1]) - within[::-1]

    @classmethod
    def of(cls, graph: Graph) -> "Hierarchy":
        return cls(*pieces_of(graph))

    def cut(self, k: int) -> Ints:
        """Each point's cluster when k are left. There must be that many pieces."""
        cluster_of = np.arange(self.n_pieces)
        for stays, joins in self.merges.parts[: self.n_pieces - k][::-1].tolist():
            cluster_of[joins] = cluster_of[stays]
        return renumbered(cluster_of)[self.piece_of]
