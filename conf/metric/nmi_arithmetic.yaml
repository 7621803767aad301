title: NMI, over the arithmetic mean of the entropies
short: NMI (mean)
aliases: [NMI (mean), NMI sum, NMI avg]
_target_: algorithms.metrics.nmi_arithmetic
inputs: [truth, labels]
better: higher
decimals: 4
variant_of: nmi
bounds: [0, 1]
