title: Error rate (%)
short: Error
aliases: [Error, ER, CE, Err, clustering error, clustering error rate, classification error,
  misclassification rate, misclassification error, 错误率, 误分率]
_target_: algorithms.metrics.error_rate
inputs: [truth, labels]
better: lower
percent: true
decimals: 2
bounds: [0, 100]
