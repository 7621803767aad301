_target_: sklearn.cluster.AffinityPropagation
damping: 0.5
preference: null
max_iter: 200
about:
  note: >-
    scikit-learn's affinity propagation with its defaults.
  random: true
  k: found
  max_rows: 20000
