title: AMI, over the larger entropy
short: AMI (max)
aliases: []
_target_: algorithms.metrics.ami_max
inputs: [truth, labels]
better: higher
decimals: 4
variant_of: ami
bounds: [null, 1]
