title: NMI
_target_: algorithms.metrics.nmi
inputs: [truth, labels]
better: higher
decimals: 4
