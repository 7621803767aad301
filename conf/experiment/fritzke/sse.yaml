title: SSE with many more centres than natural clusters
paper: fritzke
datasets: [jain, r15, d31, aggregation, flame, spiral, s2, unbalance, birch1, cloud,
  spambase_with_class]
methods: [greedy_kmeans_pp, hartigan_wong, breathing]
metrics: [sse]
n_clusters: 100
initializer:
  greedy_kmeans_pp: {n_init: 10}
clusterer:
  hartigan_wong: {n_init: 10}
per_dataset:
  jain: {n_clusters: 30}
  r15: {n_clusters: 30}
  aggregation: {n_clusters: 200}
  flame: {n_clusters: 80}
  spiral: {n_clusters: 80}
  cloud: &five {n_clusters: [25, 50, 100, 150, 200]}
  spambase_with_class: *five
note: >-
  Each run of k-means++ and of Hartigan–Wong is the best of ten starts. The published values were
  model-read from images. The paper does not say how many runs it averaged for the other two, so
  published_runs stands for that.
