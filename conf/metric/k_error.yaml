title: Relative error of the number of clusters
short: Error of k
aliases: [Error of k, relative error of k]
_target_: algorithms.metrics.k_error
inputs: [truth, labels]
better: lower
decimals: 3
bounds: [0, null]
