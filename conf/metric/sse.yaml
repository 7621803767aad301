title: SSE
_target_: algorithms.metrics.sse
inputs: [X, labels]
better: lower
