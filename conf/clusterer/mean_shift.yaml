_target_: sklearn.cluster.MeanShift
bandwidth: null  # estimated from the distances to each row's nearest 30%
bin_seeding: false
cluster_all: true
max_iter: 300
about:
  title: Mean shift
  aliases: [MS, mean shift clustering, 均值漂移]
  cite: [comaniciu2002]
  note: >-
    scikit-learn's mean shift with its defaults, and so with a flat kernel.
  random: false
  k: found
  max_rows: 20000
  varies_by_processor: true  # rounding in BLAS decides between tied distances
