title: Iterations
short: Iter.
aliases: [Iter., iters, iteration, number of iterations, no. of iterations, n_iter, "#iter",
  "#iterations", 迭代次数]
attribute: n_iter_
better: lower
decimals: 1
bounds: [0, null]
