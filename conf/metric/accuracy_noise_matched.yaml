title: Accuracy, with noise as one more cluster (%)
short: ACC (noise matched)
aliases: [ACC (noise matched)]
_target_: algorithms.metrics.accuracy_noise_matched
inputs: [truth, labels]
better: higher
percent: true
decimals: 2
variant_of: accuracy
bounds: [0, 100]
