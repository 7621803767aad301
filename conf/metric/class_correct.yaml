title: Right
_target_: algorithms.metrics.class_correct
inputs: [truth, labels]
per_class: true
better: higher
decimals: 1
