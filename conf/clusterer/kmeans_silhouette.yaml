_target_: algorithms.KMeansSelector
criterion: silhouette
max_clusters: null  # √n + 1, and at most 60
about:
  note: >-
    k-means, with the k of the highest mean silhouette.
  random: true
  k: found
  max_rows: 50000
