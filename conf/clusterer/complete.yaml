_target_: sklearn.cluster.AgglomerativeClustering
linkage: complete
metric: euclidean
about:
  title: Complete linkage
  aliases: [complete link, complete linkage clustering, complete link clustering, HAC complete,
    AHC complete, HC complete, agglomerative complete, hierarchical complete, hclust complete, CL,
    CLINK, 全链接, 完全连接, hierarchical, hierarchical clustering, agglomerative,
    agglomerative clustering, agglomerative hierarchical clustering,
    hierarchical agglomerative clustering, HAC, AHC, HC, AC, Agg, Agglo, AGNES, 层次聚类,
    凝聚层次聚类]
  cite: [mullner_linkage]
  note: >-
    scikit-learn's complete linkage. With tied distances it depends on the row order.
  family: linkage
  random: false
  distances: [cosine, manhattan]
  k: given
  max_rows: 20000
search:
  stand_in: algorithms.stand_ins.linkage.QuickLinkage
  seconds: {fit: 0.00038, nd: 0.053, n2: 0.029, n2d: 0.04}
  stages:
    - [{}]
    - []
    - - {shuffle: true, runs: 12}  # where distances tie, the order of the rows decides a merge
      - {metric: [manhattan, cosine]}
