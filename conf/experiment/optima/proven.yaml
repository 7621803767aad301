title: SSE of RefinedKMeans, beside the proven optima
paper: optima
datasets: [iris_fisher, ruspini, glass]
methods: [refined]
metrics: [sse]
n_clusters: [2, 3, 4, 5, 6, 7, 8, 9, 10]
per_dataset:
  glass: {n_clusters: [30, 35, 40, 45, 50]}
note: >-
  An optimum is reproduced if our best run reaches it, and consistent if all our runs stay above it.
  The values are quoted second-hand, and some are cut off and not rounded.
