_target_: sklearn.cluster.MiniBatchKMeans
init: k-means++
n_init: auto
batch_size: 1024
max_iter: 100
about:
  title: Mini-batch k-means
  aliases: [mini-batch, MBK, MBKM, MB k-means, mini-batch KM, 小批量k均值]
  cite: []
  note: >-
    scikit-learn's mini-batch k-means with its defaults.
  family: kmeans
  random: true
  k: given
  varies_by_processor: true  # rounding in BLAS decides between tied distances
search:
  seconds: {fit: 0.0084, n: 0.0016, nk: 0.00097, nd: 0.049}
  stages:
    - [{}]
    - [{n_init: 3, batch_size: [100, 1024]}]
