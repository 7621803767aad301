title: Right
short: Right
aliases: []
_target_: algorithms.metrics.class_correct
inputs: [truth, labels]
per_class: true
better: higher
decimals: 1
bounds: [0, null]
