title: Accuracy (%)
short: Class ACC
aliases: [Class ACC, per-class accuracy]
_target_: algorithms.metrics.class_accuracy
inputs: [truth, labels]
per_class: true
percent: true
better: higher
decimals: 1
bounds: [0, 100]
