title: Rand index
_target_: algorithms.metrics.rand
inputs: [truth, labels]
better: higher
decimals: 4
