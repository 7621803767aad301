title: Rand index
short: RI
aliases: [RI, Rand index, Rand score, Rand statistic, Rand measure, 兰德指数, 兰德系数, Rand指数]
_target_: algorithms.metrics.rand
inputs: [truth, labels]
better: higher
decimals: 4
bounds: [0, 1]
