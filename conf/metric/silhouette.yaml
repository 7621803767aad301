title: Silhouette
short: Silhouette
aliases: [SC, SI, Sil, Silh, ASW, SWC, silhouette coefficient, silhouette score, silhouette index,
  silhouette width, average silhouette width, mean silhouette, 轮廓系数]
_target_: algorithms.metrics.silhouette
inputs: [X, labels]
better: higher
decimals: 4
max_rows: 200000
bounds: [-1, 1]
skips_noise: true
