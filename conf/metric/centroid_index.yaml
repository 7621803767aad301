title: Centroid index
_target_: algorithms.metrics.centroid_index
inputs: [X, truth, labels]
better: lower
decimals: 1
