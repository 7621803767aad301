title: Wrong
short: Wrong
aliases: []
_target_: algorithms.metrics.class_wrong
inputs: [truth, labels]
per_class: true
better: lower
decimals: 1
bounds: [0, null]
