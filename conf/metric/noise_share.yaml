title: Rows labelled as noise (%)
short: Noise
aliases: [noise ratio, noise rate, noise percentage, noise fraction, 噪声比例, 噪声率]
_target_: algorithms.metrics.noise_share
inputs: [labels]
percent: true
decimals: 2
bounds: [0, 100]
