_target_: sklearn.cluster.HDBSCAN
min_cluster_size: 5
min_samples: null
copy: true
about:
  note: >-
    scikit-learn's HDBSCAN with its defaults.
  random: false
  k: found
  max_rows: 200000
