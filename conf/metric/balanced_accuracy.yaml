title: Mean of the classes' accuracies (%)
_target_: algorithms.metrics.balanced_accuracy
inputs: [truth, labels]
percent: true
better: higher
decimals: 2
