title: Accuracy (%)
paper: hc
datasets: [flame, compound, aggregation, pathbased, spiral,
  flame_generated, compound_generated, aggregation_generated, pathbased_generated, spiral_generated]
methods: [kmeans, spectral, density_peaks, csip, hc]
metrics: [accuracy]
clusterer:
  hc: {n_neighbors: 20, n_important: 150}
  spectral: {affinity: rbf}  # the standard Gaussian kernel
per_dataset:
  # The middle of a wide plateau in hc/figure_grid, not its best cell.
  compound: &compound
    clusterer:
      hc: {n_important: 280}
  compound_generated: *compound
note: >-
  The paper gives a damping of 0.95 and k (n_neighbors) from 5 to 30, but not k and N (n_important)
  for each data set; hc/figure_grid shows how much they matter.
