title: AMI, over the smaller entropy
short: AMI (min)
aliases: []
_target_: algorithms.metrics.ami_min
inputs: [truth, labels]
better: higher
decimals: 4
variant_of: ami
needs_given_k: true  # splitting a pure cluster costs nothing
bounds: [null, 1]
