_target_: algorithms.MaxMinClustering
threshold: 0.5
refine: false
max_clusters: 100
max_outliers: 100
about:
  title: Max–min distance
  aliases: [max–min distance clustering, maximum–minimum distance, 最大最小距离]
  cite: [chen_maxmin]
  note: >-
    The max–min distance rule of Chen, Yu and Zuo. It finds k, and removes lone centres as
    outliers.
  family: choosing_k
  random: false
  k: found
