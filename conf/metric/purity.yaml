title: Purity
short: Purity
aliases: [Pur, PU, cluster purity, purity score, 纯度]
_target_: algorithms.metrics.purity
inputs: [truth, labels]
better: higher
decimals: 4
needs_given_k: true  # it rises with every further cluster
bounds: [0, 1]
