_target_: sklearn.cluster.AgglomerativeClustering
linkage: average
metric: euclidean
about:
  title: Average linkage
  aliases: [average link, average linkage clustering, average link clustering, HAC average,
    AHC average, HC average, agglomerative average, hierarchical average, hclust average, AL, UPGMA,
    avg link, avg linkage, group average, 平均链接, 平均连接, hierarchical, hierarchical clustering,
    agglomerative, agglomerative clustering, agglomerative hierarchical clustering,
    hierarchical agglomerative clustering, HAC, AHC, HC, AC, Agg, Agglo, AGNES, 层次聚类,
    凝聚层次聚类]
  cite: [mullner_linkage]
  note: >-
    scikit-learn's average linkage. With tied distances it depends on the row order.
  family: linkage
  random: false
  distances: [cosine, manhattan]
  k: given
  max_rows: 20000
search:
  stand_in: algorithms.stand_ins.linkage.QuickLinkage
  seconds: {fit: 0.00031, nd: 0.054, n2: 0.025, n2d: 0.09}
  stages:
    - [{}]
    - []
    - - {shuffle: true, runs: 12}  # where distances tie, the order of the rows decides a merge
      - {metric: [manhattan, cosine]}
