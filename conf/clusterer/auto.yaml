_target_: algorithms.AutoCluster
about:
  title: AutoCluster
  aliases: []
  cite: []
  note: >-
    Splits at gaps and valleys that chance does not explain; in many columns, a vote of three
    scalings. Most of the 43 sets of auto_k informed its design.
  family: choosing_k
  random: false
  k: optional
