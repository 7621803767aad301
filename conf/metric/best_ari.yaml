title: Adjusted Rand index, against the labelling that fits best
_target_: algorithms.metrics.ari
inputs: [truth, labels]
any_labelling: true
better: higher
decimals: 3
