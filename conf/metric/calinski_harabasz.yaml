title: Calinski–Harabasz index
short: CH
aliases: [CH, Calinski–Harabasz index, CHI, CH index, CH score, Calinski–Harabasz score,
  Caliński–Harabasz, Calinski–Harabaz, Calinski, VRC, variance ratio criterion, pseudo-F, CH指数,
  CH指标]
_target_: algorithms.metrics.calinski_harabasz
inputs: [X, labels]
better: higher
bounds: [0, null]
skips_noise: true
