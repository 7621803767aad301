title: Accuracy (%)
_target_: algorithms.metrics.accuracy
inputs: [truth, labels]
percent: true
better: higher
decimals: 2
