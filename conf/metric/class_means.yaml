title: Class mean
short: Class mean
aliases: [Class mean]
_target_: algorithms.metrics.class_means
inputs: [X, truth]
per_class: true
decimals: 3
bounds: [null, null]
