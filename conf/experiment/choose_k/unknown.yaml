title: With the number of clusters unknown
datasets: [fcps/atom, fcps/chainlink, fcps/engytime, fcps/hepta, fcps/lsun, fcps/target,
  fcps/tetra, fcps/twodiamonds, fcps/wingnut, graves/dense, graves/fuzzyx, graves/line,
  graves/parabolic, graves/ring, graves/ring_noisy, graves/ring_outliers, graves/zigzag,
  graves/zigzag_noisy, graves/zigzag_outliers, other/chameleon_t4_8k, other/chameleon_t5_8k,
  other/chameleon_t7_10k, other/chameleon_t8_8k, other/hdbscan, other/iris, other/iris5,
  other/square, sipu/a1, sipu/a2, sipu/a3, sipu/aggregation, sipu/compound, sipu/d31, sipu/flame,
  sipu/jain, sipu/pathbased, sipu/r15, sipu/s1, sipu/s2, sipu/s3, sipu/s4, sipu/spiral,
  sipu/unbalance]
methods: [auto, hc, maxmin, hdbscan_root, hdbscan, kmeans_silhouette, kmeans_calinski, kmeans_gap,
  mixture_bic, spectral_eigengap]
metrics: [best_ari]
metrics_without_classes: [clusters_found, silhouette, calinski_harabasz, davies_bouldin]
n_clusters: auto
repeats: 1
mean_row: true
note: >-
  Noise points are not scored. Random methods run once. AutoCluster was developed with the 43
  default sets in view, so its score on those is optimistic.
