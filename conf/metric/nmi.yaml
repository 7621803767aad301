title: NMI
short: NMI
aliases: [normalized mutual information, normalised mutual information, normalized mutual info,
  normalized mutual info score, normalized MI, NMI sqrt, NMI geometric, 标准化互信息, 归一化互信息,
  标准互信息]
_target_: algorithms.metrics.nmi
inputs: [truth, labels]
better: higher
decimals: 4
bounds: [0, 1]
