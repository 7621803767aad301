title: Mean of the classes' accuracies (%)
short: Balanced ACC
aliases: [Balanced ACC, BACC, mean class accuracy, 平衡准确率]
_target_: algorithms.metrics.balanced_accuracy
inputs: [truth, labels]
percent: true
better: higher
decimals: 2
bounds: [0, 100]
