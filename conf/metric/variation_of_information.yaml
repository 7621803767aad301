title: Variation of information
short: VI
aliases: [VI, VoI, variation in information]
_target_: algorithms.metrics.variation_of_information
inputs: [truth, labels]
better: lower
decimals: 4
bounds: [0, null]
