title: Fowlkes–Mallows index
short: FMI
aliases: [FMI, Fowlkes–Mallows index, FM, FM index, FMS, Fowlkes–Mallows score,
  Fowlkes and Mallows index, FM指数]
_target_: algorithms.metrics.fowlkes_mallows
inputs: [truth, labels]
better: higher
decimals: 4
bounds: [0, 1]
