title: Variation of information, in bits
short: VI (bits)
aliases: [VI (bits)]
_target_: algorithms.metrics.variation_of_information_bits
inputs: [truth, labels]
better: lower
decimals: 4
variant_of: variation_of_information
bounds: [0, null]
