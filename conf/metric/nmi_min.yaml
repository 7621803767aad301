title: NMI, over the smaller entropy
short: NMI (min)
aliases: []
_target_: algorithms.metrics.nmi_min
inputs: [truth, labels]
better: higher
decimals: 4
variant_of: nmi
needs_given_k: true  # splitting a pure cluster costs nothing
bounds: [0, 1]
