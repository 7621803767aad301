title: Silhouette
_target_: algorithms.metrics.silhouette
inputs: [X, labels]
better: higher
decimals: 4
max_rows: 200000
