_target_: sklearn.cluster.BisectingKMeans
init: random
n_init: 1
bisecting_strategy: biggest_inertia
max_iter: 300
about:
  title: Bisecting k-means
  aliases: [bisecting, bisect k-means, bisecting KM, bi-k-means, BKM, 二分k均值, 二分k-means]
  cite: []
  note: >-
    scikit-learn's bisecting k-means with its defaults: it splits the cluster of largest SSE.
  family: kmeans
  random: true
  k: given
  varies_by_processor: true  # rounding in BLAS decides between tied distances
search:
  seconds: {fit: 0.0043, nk: 0.0017, nd: 0.051, ndk: 0.04}
  stages:
    - [{}]
    - [{init: [random, k-means++], bisecting_strategy: [biggest_inertia, largest_cluster]}]
