_target_: algorithms.SphericalKMeans
init: greedy_kmeans_pp
n_init: 1
max_iter: 300
tol: 0.0
about:
  title: Spherical k-means
  aliases: [SPKM, spkmeans, cosine k-means]
  cite: []
  note: >-
    k-means by cosine similarity: rows and centres are scaled to length 1.
  family: kmeans
  random: true
  distances: [cosine]
  k: given
