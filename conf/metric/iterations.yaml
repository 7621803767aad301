title: Iterations
attribute: n_iter_
better: lower
decimals: 1
