_target_: sklearn.cluster.DBSCAN
eps: 0.5
min_samples: 5
about:
  title: DBSCAN
  aliases: [density-based spatial clustering of applications with noise]
  cite: [ester1996]
  note: >-
    scikit-learn's DBSCAN. eps is in the units of the data.
  random: false
  k: found
  max_rows: 200000
  varies_by_processor: true  # on many columns, BLAS decides whether a distance of eps is within it
