title: Adjusted mutual information
short: AMI
aliases: [Adjusted mutual information, adjusted mutual info, adjusted mutual info score,
  adjusted MI, adj. MI, AMI sum, AMI arithmetic, 调整互信息]
_target_: algorithms.metrics.ami
inputs: [truth, labels]
better: higher
decimals: 4
bounds: [null, 1]
