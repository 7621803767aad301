title: Dunn index
short: Dunn
aliases: [Dunn index, DI, DVI, Dunn's index, Dunn validity index, 邓恩指数, Dunn指数]
_target_: algorithms.metrics.dunn
inputs: [X, labels]
better: higher
decimals: 4
max_rows: 200000
bounds: [0, null]
skips_noise: true
