_target_: algorithms.MaxMinClustering
threshold: 0.5
refine: false
max_clusters: 100
max_outliers: 100
about:
  note: >-
    The max–min distance rule of Chen, Yu and Zuo. It finds k, and removes lone centres as
    outliers.
  random: false
  k: found
