title: Adjusted Rand index
short: ARI
aliases: [Adjusted Rand index, aRand, AR, adjusted Rand, adjusted Rand score, adjusted RI,
  adj. Rand, adj. Rand index, adj. RI, corrected Rand, corrected Rand index, cRand, 调整兰德指数,
  调整兰德系数, 调整Rand指数]
_target_: algorithms.metrics.ari
inputs: [truth, labels]
better: higher
decimals: 4
bounds: [-0.5, 1]
