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
  family: density
  random: false
  distances: [cosine, manhattan]
  k: found
  max_rows: 50000
  varies_by_processor: true  # rounding in BLAS decides between tied distances
search:
  stand_in: algorithms.stand_ins.optics.QuickOPTICS
  seconds: {fit: 0.0015, n: 0.011, n2d: 0.4}
  per_setting: {fit: 0.00073, n: 0.0088, nd: 0.016, n2: 0.00076, n2d: 0.051}
  noise: true
  hinted: [min_samples]
  stages:
    - [{}]
    - [{min_samples: [10, 20]}, {min_samples: [5, 10, 20], min_cluster_size: 0.1}]
    - - {min_samples: [3, 4, 15, 30]}
      - {min_samples: [5, 10, 20], xi: [0.01, 0.1]}
      - {min_samples: [5, 10, 20], min_cluster_size: 0.05}
