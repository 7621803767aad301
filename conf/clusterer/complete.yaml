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
  random: false
  k: given
  max_rows: 20000
