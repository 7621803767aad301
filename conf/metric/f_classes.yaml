title: F-measure by class
short: Class F
aliases: [Class F, class F-measure, weighted F-measure, overall F-measure, F-measure, F-score, F1,
  F1-score, F1-measure, F, F-value, F值, F度量, F1值, F1分数]
_target_: algorithms.metrics.f_classes
inputs: [truth, labels]
better: higher
decimals: 4
bounds: [0, 1]
