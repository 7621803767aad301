title: A free sweep
datasets: [iris, wine, flame_generated, spiral_generated]
methods: [crcc, greedy_kmeans_pp, hc, density_peaks, auto]
metrics: [sse, ari, nmi, accuracy, silhouette, clusters_found]
write_labels: true
draw:
  clusters:
    _target_: replicate.report.figures.clusters.per_dataset
    title: Clusters
    note: >-
      A row per method, from its first run: the points, their silhouettes and, where the method
      gives it, its evidence for the number of clusters. Grey crosses are noise.
    most_cells: 24
    keep: [n_clusters_, evidence_, chain_, gaps_, neighbor_gaps_, representatives_, density_,
      delta_, center_indices_]
