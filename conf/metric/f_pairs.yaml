title: F-measure of the pairs
short: Pair F
aliases: [Pair F, pairwise F-measure, pairwise F-score, pairwise F1, pairwise F,
  pair-counting F-measure, F-measure, F-score, F1, F1-score, F1-measure, F, F-value, F值, F度量,
  F1值, F1分数]
_target_: algorithms.metrics.f_pairs
inputs: [truth, labels]
better: higher
decimals: 4
bounds: [0, 1]
