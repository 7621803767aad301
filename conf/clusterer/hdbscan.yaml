_target_: sklearn.cluster.HDBSCAN
min_cluster_size: 5
min_samples: null
copy: true
about:
  title: HDBSCAN
  aliases: [hierarchical DBSCAN]
  cite: [campello_hdbscan]
  note: >-
    scikit-learn's HDBSCAN with its defaults.
  random: false
  k: found
  varies_by_processor: true  # it sorts tied edges with an unstable sort
  max_rows: 200000
