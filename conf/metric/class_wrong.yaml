title: Wrong
_target_: algorithms.metrics.class_wrong
inputs: [truth, labels]
per_class: true
better: lower
decimals: 1
