title: Centroid index
short: CI
aliases: [CI, 质心指数]
_target_: algorithms.metrics.centroid_index
inputs: [X, truth, labels]
better: lower
decimals: 1
bounds: [0, null]
