title: Accuracy (%)
_target_: algorithms.metrics.class_accuracy
inputs: [truth, labels]
per_class: true
percent: true
better: higher
decimals: 1
