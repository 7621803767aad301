title: V-measure
short: V
aliases: [VM, V-score, V-measure score, V度量]
_target_: algorithms.metrics.v_measure
inputs: [truth, labels]
better: higher
decimals: 4
bounds: [0, 1]
