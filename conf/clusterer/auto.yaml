_target_: algorithms.AutoCluster
about:
  title: AutoCluster
  aliases: []
  cite: []
  note: >-
    Dense regions, split at valleys between Gaussian components. It was developed on generated
    data, with the 43 sets of auto_k in view.
  random: false
  k: optional
