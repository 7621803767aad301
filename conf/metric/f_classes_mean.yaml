title: F-measure by class, unweighted
short: Mean class F
aliases: [Mean class F, best-match F1]
_target_: algorithms.metrics.f_classes_mean
inputs: [truth, labels]
better: higher
decimals: 4
variant_of: f_classes
bounds: [0, 1]
