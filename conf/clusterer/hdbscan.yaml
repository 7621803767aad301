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
  family: density
  random: false
  distances: [cosine, manhattan]
  k: found
  varies_by_processor: true  # it sorts tied edges with an unstable sort
  max_rows: 200000
search:
  stand_in: algorithms.stand_ins.hdbscan.QuickHDBSCAN
  seconds: {fit: 0.00057, n: 0.0052, nd: 0.12, n2: 0.00083, n2d: 0.21}
  per_setting: {fit: 0.00011, n: 0.00064, nd: 0.026, n2: 0.0012, n2d: 0.0076}
  noise: true
  hinted: [min_cluster_size]
  stages:
    - [{}]
    - - {min_cluster_size: [3, 4, 8, 10, 15, 20, 25, 30, 50]}
      # The hdbscan package does not count a row among its own neighbours, and scikit-learn does.
      - {min_cluster_size: [5, 10, 15, 20], min_samples: &one_more {one_above: min_cluster_size}}
    - - {min_cluster_size: {from: 2, to: 20, step: 1}}
      - {min_cluster_size: [5, 10, 15, 20, 30, 50], min_samples: [1, 2, 3, 5, 10]}
      - {min_cluster_size: &up_to_20 {from: 2, to: 20, step: 1}, min_samples: *one_more}
    - - {min_cluster_size: *up_to_20, min_samples: [2, 3, 4, 5, 6]}
      - {min_cluster_size: [25, 30, 40, 50, 60, 100], min_samples: [null, 5]}
