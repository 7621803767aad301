title: Perplexity of the classes within a cluster
short: Perplexity
aliases: [conditional perplexity]
_target_: algorithms.metrics.perplexity
inputs: [truth, labels]
better: lower
decimals: 3
needs_given_k: true  # it falls with every further cluster
bounds: [1, null]
