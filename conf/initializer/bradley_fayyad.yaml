_target_: algorithms.initializers.bradley_fayyad
about:
  title: Bradley–Fayyad
  aliases: [Bradley and Fayyad, Bradley, BF, refined start]
  cite: [bradley1998]
  note: >-
    Clusters ten random tenths of the data, then their pooled centres.
  random: true
