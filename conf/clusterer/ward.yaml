_target_: sklearn.cluster.AgglomerativeClustering
linkage: ward
about:
  title: Ward linkage
  aliases: [Ward link, Ward linkage clustering, Ward link clustering, HAC Ward, AHC Ward, HC Ward,
    agglomerative Ward, hierarchical Ward, hclust Ward, Ward's, Ward's method, Ward method,
    Ward's linkage, Ward.D2, WL, 离差平方和法, hierarchical, hierarchical clustering, agglomerative,
    agglomerative clustering, agglomerative hierarchical clustering,
    hierarchical agglomerative clustering, HAC, AHC, HC, AC, Agg, Agglo, AGNES, 层次聚类,
    凝聚层次聚类]
  cite: [mullner_linkage]
  note: >-
    scikit-learn's Ward linkage. With tied distances it depends on the row order.
  family: linkage
  random: false
  k: given
  max_rows: 20000
search:
  stand_in: algorithms.stand_ins.linkage.QuickLinkage
  seconds: {fit: 0.00036, nd: 0.052, n2: 0.026, n2d: 0.1}
  stages:
    - [{}]
    - []
    - - {shuffle: true, runs: 12}  # where distances tie, the order of the rows decides a merge
