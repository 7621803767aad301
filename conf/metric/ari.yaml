title: Adjusted Rand index
_target_: algorithms.metrics.ari
inputs: [truth, labels]
better: higher
decimals: 4
