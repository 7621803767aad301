_target_: sklearn.cluster.AffinityPropagation
damping: 0.5
preference: null
max_iter: 200
about:
  title: Affinity propagation
  aliases: [AP, APC, AP clustering, affinity, affinity prop, affinity propagation clustering,
    aff. prop., 近邻传播, 仿射传播, 亲和传播]
  cite: [frey2007]
  note: >-
    scikit-learn's affinity propagation with its defaults.
  random: true
  k: found
  max_rows: 20000
  varies_by_processor: true  # its distances come from BLAS
search:
  stand_in: algorithms.stand_ins.affinity_propagation.QuickAffinityPropagation
  seconds: {fit: 0.0013, nd: 0.01, n2: 0.18}
  units: true
  hinted: [preference]
  stages:
    - [{runs: 1}]
    - [{damping: [0.9, 0.7], runs: 1}]
    - [{damping: [0.6, 0.75, 0.8, 0.95], runs: 1}]
