# The other parts build on this one.
title: Real data
datasets: [iris, wine, wdbc, digits, glass, ecoli, haberman, ionosphere, sonar, banknote, seeds,
  vehicle, yeast, segmentation]
methods: [crcc, random, kmeans_pp, greedy_kmeans_pp, kmeans_parallel, bradley_fayyad, maximin,
  var_part, pca_part]
metrics: [sse, ari, iterations]
metrics_without_classes: [silhouette]
study:
  role: main
  clusterer_metrics: [ari, nmi, accuracy]  # for `metrics`, if the first is a clusterer
  rivals:  # of a method that is given alone, by what it is
    initializer: [random, kmeans_pp, greedy_kmeans_pp, kmeans_parallel, bradley_fayyad, maximin,
      var_part, pca_part]
    clusterer: [greedy_kmeans_pp, gaussian_mixture, ward, genie, density_peaks]
    finds_k: [hdbscan, hdbscan_root, kmeans_calinski]
