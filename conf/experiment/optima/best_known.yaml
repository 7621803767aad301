title: SSE of RefinedKMeans, beside the best known values
paper: optima
datasets: [iris_fisher, ruspini, german_towns]
methods: [refined]
metrics: [sse]
n_clusters: [2, 3, 4, 5, 6, 7, 8, 9, 10]
note: A value is reproduced if our best run reaches it, and consistent if all our runs stay above it.
