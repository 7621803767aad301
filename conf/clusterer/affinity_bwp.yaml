_target_: algorithms.AffinityBWP
max_clusters: null  # √n + 1 and at most 60; further if the best k is near that
damping: 0.9
about:
  title: Affinity propagation with BWP
  aliases: [AP-BWP, BWP]
  cite: [zhou_bwp, frey2007]
  note: >-
    Affinity propagation, with the k of the highest BWP index. Rebuilt from a summary of Zhou et
    al. and from third-party code for the index.
  family: choosing_k
  random: false
  k: found
  reconstruction: true
  max_rows: 5000
