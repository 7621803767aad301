title: NMI, over the larger entropy
short: NMI (max)
aliases: []
_target_: algorithms.metrics.nmi_max
inputs: [truth, labels]
better: higher
decimals: 4
variant_of: nmi
bounds: [0, 1]
