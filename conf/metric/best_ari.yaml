title: Adjusted Rand index, against the labelling that fits best
short: Best ARI
aliases: []
_target_: algorithms.metrics.ari
inputs: [truth, labels]
any_labelling: true
better: higher
decimals: 3
bounds: [-0.5, 1]
