title: Davies–Bouldin index
short: DB
aliases: [DB, Davies–Bouldin index, DBI, DB index, Davies–Bouldin score, DB指数, 戴维森堡丁指数]
_target_: algorithms.metrics.davies_bouldin
inputs: [X, labels]
better: lower
decimals: 4
bounds: [0, null]
skips_noise: true
