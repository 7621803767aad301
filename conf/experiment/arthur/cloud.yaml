title: SSE per row on Cloud
paper: arthur
datasets: [cloud]
methods: [random, kmeans_pp]
metrics: [sse_per_row]
n_clusters: [10, 25, 50]
repeats: 20
note: The paper's “potential” is the SSE per row, and its k-means++ draws once per centre.
