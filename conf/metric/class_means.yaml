title: Class mean
_target_: algorithms.metrics.class_means
inputs: [X, truth]
per_class: true
decimals: 3
