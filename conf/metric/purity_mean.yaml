title: Purity, averaged over the clusters
short: Mean purity
aliases: [average purity, avg. purity, average cluster purity, 平均纯度]
_target_: algorithms.metrics.purity_mean
inputs: [truth, labels]
better: higher
decimals: 4
variant_of: purity
needs_given_k: true  # it rises with every further small cluster
bounds: [0, 1]
