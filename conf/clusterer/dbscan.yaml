_target_: sklearn.cluster.DBSCAN
eps: 0.5
min_samples: 5
about:
  title: DBSCAN
  aliases: [density-based spatial clustering of applications with noise]
  cite: [ester1996]
  note: >-
    scikit-learn's DBSCAN. eps is in the units of the data.
  family: density
  random: false
  distances: [cosine, manhattan]
  k: found
  max_rows: 200000
  varies_by_processor: true  # on many columns, BLAS decides whether a distance of eps is within it
search:
  stand_in: algorithms.dbscan_sweep.SweptDBSCAN
  seconds: {fit: 0.0011, nd: 0.14, n2: 0.0044, n2d: 0.14}
  per_setting: {n: 0.00017, n2d: 0.001}
  units: true
  noise: true
  hinted: [eps, min_samples]
  refined: eps
  stages:
    - [{}]
    - - eps:
          between: &radii [[0.7, near], [1.2, spread]]
          leading: [1, 1.2, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 9]
        min_samples: [5, 4, 3, 10, 2, 6, 7, 8, 15, 20]
    - - eps: {between: *radii, digits: 2}
        min_samples: [5, 4, 3, 10, 2, 1, 6, 7, 8, 9, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 25, 30]
    - - eps: {between: *radii, digits: 2}
        min_samples: [21, 22, 23, 24, 26, 27, 28, 29, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 45, 50]
