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
  clusterer_metrics: [accuracy, ari, ami, fowlkes_mallows]  # for `metrics`, if the first is a clusterer
  rivals:  # of a method that is given alone: by its `about.family`, or else by what it is
    initializer: [random, kmeans_pp, greedy_kmeans_pp, kmeans_parallel, bradley_fayyad, maximin,
      var_part, pca_part]
    clusterer: [snn_dpc, ldp_mst, density_peaks, genie, spectral, hdbscan, gaussian_mixture,
      greedy_kmeans_pp]
    finds_k: [quickshift_pp, rnn_dbscan, hdbscan, hdbscan_root, kmeans_calinski]
    density_peaks: [dpc_ce, ldp_mst, dpcsa, snn_dpc, fknn_dpc, density_peaks, hdbscan,
      greedy_kmeans_pp]
    density: [quickshift_pp, rnn_dbscan, hdbscan, optics, snn_dpc, density_peaks, greedy_kmeans_pp]
    graph: [clr, can, self_tuning_spectral, normalized_cut, ratio_cut, genie, greedy_kmeans_pp]
    linkage: [genie, ldp_mst, ward, average, single, birch, greedy_kmeans_pp]
    kmeans: [breathing, hartigan_wong, greedy_kmeans_pp, bisecting_kmeans, fuzzy_cmeans,
      gaussian_mixture, ward]
