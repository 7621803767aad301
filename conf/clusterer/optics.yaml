_target_: sklearn.cluster.OPTICS
min_samples: 5
min_cluster_size: null
cluster_method: xi
xi: 0.05
eps: null  # for cluster_method: dbscan
about:
  title: OPTICS
  aliases: [OPTICS-xi]
  cite: [ankerst1999]
  note: >-
    scikit-learn's OPTICS with its defaults.
  random: false
  k: found
  max_rows: 50000
  varies_by_processor: true  # rounding in BLAS decides between tied distances
