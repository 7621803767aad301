_target_: algorithms.HeuristicClustering
n_neighbors: 20
n_important: null  # the knee of the k-distances
damping: 0.95
about:
  title: Heuristic clustering
  aliases: [HC, 启发式聚类]
  cite: [lu_heuristic]
  note: >-
    The heuristic clustering of Lu, Zhu and Wu. The paper takes k from 5 to 30, and leaves open the
    start of the chain, and k and N for each data set; the reading used here was found by scanning
    against the labels of the paper's data.
  family: choosing_k
  random: false
  k: optional
  distances: [cosine, manhattan]
  tuned: true
