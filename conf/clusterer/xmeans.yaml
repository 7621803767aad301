_target_: algorithms.XMeans
corrected: true  # false: the BIC as the paper prints it
max_clusters: null  # √n + 1 and at most 60, and further if it gets near that
about:
  title: X-means
  aliases: [x-mean, X均值]
  cite: [pelleg2000]
  note: >-
    k-means that splits a cluster if the BIC rises (Pelleg and Moore 2000). Rebuilt from third-party
    code.
  family: choosing_k
  random: true
  k: found
  reconstruction: true
search:
  seconds: {fit: 0.033, nk: 0.0071, nd: 0.16, ndk: 0.13}
  stages:
    - [{corrected: &both [true, false], runs: 10}]
    - [{corrected: *both, max_clusters: [4, 20], runs: 10}]
