_target_: algorithms.initializers.bradley_fayyad
about:
  note: >-
    Clusters ten random tenths of the data, then their pooled centres.
  random: true
