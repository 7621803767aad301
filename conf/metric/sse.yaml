title: SSE
_target_: algorithms.metrics.sse
inputs: [X, labels]
better: lower
needs_given_k: true  # it falls with every further cluster
