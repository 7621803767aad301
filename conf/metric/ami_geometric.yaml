title: AMI, over the geometric mean of the entropies
short: AMI (sqrt)
aliases: [AMI (sqrt)]
_target_: algorithms.metrics.ami_geometric
inputs: [truth, labels]
better: higher
decimals: 4
variant_of: ami
bounds: [null, 1]
